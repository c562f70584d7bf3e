LMOD ?= /usr/share/lmod/lmod/libexec/lmod
MODULECMD ?= $(firstword $(wildcard /usr/lib/*/modulecmd.tcl))

.PHONY: test-lmod test-environment-modules

# Each needs Debian's package of that name.
test-lmod:
	$(GO) test -count=1 -tags modules -run '^TestRealLmod' ./internal/cluster -lmod=$(LMOD)

test-environment-modules:
	$(GO) test -count=1 -tags modules -run '^TestRealEnvironmentModules' ./internal/cluster -modulecmd=$(MODULECMD)
