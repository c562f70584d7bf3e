package profiles

import "github.com/jobslint/jobslint/internal/units"

// Unlimited is the Count, Size or Duration that is written "unlimited".
const Unlimited = units.Unlimited

// Count is a number of things.
type Count int64

// Size is an amount of memory or disk in megabytes, written like "2764M" or "192G".
type Size int64

// Duration is a time in minutes, written like "04:00:00" or "3-00:00:00".
type Duration int64
