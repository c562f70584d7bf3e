package version

// Release is the release that this source is, or will become. A profile's min_jobslint is held
// against it, so that a build from an untagged commit answers as the release does.
const Release = "0.1.0"
