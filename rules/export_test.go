package rules

var Registered = registered
