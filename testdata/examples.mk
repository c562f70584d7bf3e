.PHONY: demo

# The examples are wrong on purpose, so the exit status for findings is the one to expect.
demo: build
	bin/jobslint --profile testdata/profiles/campus.toml testdata/examples || test $$? = 1
