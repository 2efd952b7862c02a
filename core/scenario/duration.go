package scenario

import (
	"strconv"
	"strings"
)

// longest bounds every Duration read from text, so that sums of them cannot overflow. It is about 100 years.
const longest = 36500 * 24 * Hour

var durationUnits = map[string]Duration{
	"us": Microsecond, "µs": Microsecond, "μs": Microsecond,
	"ms": Millisecond, "s": Second, "m": Minute, "h": Hour, "d": 24 * Hour,
}

// String writes d exactly, in the form that ParseDuration reads: 100us, 250ms, 1.5s, 5h40m.
func (d Duration) String() string {
	sign, rest := "", uint64(d)
	if d < 0 {
		sign, rest = "-", -rest
	}
	switch {
	case rest == 0:
		return "0s"
	case rest < uint64(Millisecond):
		return sign + decimal(rest, Microsecond) + "us"
	case rest < uint64(Second):
		return sign + decimal(rest, Millisecond) + "ms"
	}
	text := sign
	if hours := rest / uint64(Hour); hours > 0 {
		text += strconv.FormatUint(hours, 10) + "h"
	}
	if minutes := rest % uint64(Hour) / uint64(Minute); minutes > 0 {
		text += strconv.FormatUint(minutes, 10) + "m"
	}
	if rest %= uint64(Minute); rest > 0 {
		text += decimal(rest, Second) + "s"
	}
	return text
}

// MarshalText writes d as String does.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads d as ParseDuration does.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDuration(string(text))
	return err
}

// decimal writes micros in a unit that is a power of ten.
func decimal(micros uint64, unit Duration) string {
	text := strconv.FormatUint(micros/uint64(unit), 10)
	if fraction := micros % uint64(unit); fraction > 0 {
		text += "." + strings.TrimRight(strconv.FormatUint(uint64(unit)+fraction, 10)[1:], "0")
	}
	return text
}

// ParseDuration reads one or more numbers, each with a unit: us, ms, s, m, h or d. "0" needs none.
// It refuses what is negative or finer than a microsecond.
func ParseDuration(text string) (Duration, error) {
	d, err := parseDuration(text)
	return d, err.orNil()
}

func parseDuration(text string) (Duration, *Error) {
	rest := strings.TrimSpace(text)
	if rest == "0" {
		return 0, nil
	}
	var total Duration
	for {
		afterNumber := strings.TrimLeft(rest, "0123456789.")
		number := rest[:len(rest)-len(afterNumber)]
		unitEnd := strings.IndexAny(afterNumber, "0123456789.")
		if unitEnd < 0 {
			unitEnd = len(afterNumber)
		}
		part, ok := scale(number, durationUnits[strings.TrimSpace(afterNumber[:unitEnd])])
		if total += part; !ok || total > longest {
			return 0, refuse("duration", "value", text)
		}
		if rest = afterNumber[unitEnd:]; rest == "" {
			return total, nil
		}
	}
}

// scale multiplies a decimal number by unit, if that gives whole microseconds.
func scale(number string, unit Duration) (Duration, bool) {
	whole, fraction, _ := strings.Cut(number, ".")
	if unit == 0 || whole+fraction == "" {
		return 0, false
	}
	count, err := strconv.ParseInt("0"+whole, 10, 64)
	if err != nil || count > int64(longest/unit) {
		return 0, false
	}
	total := Duration(count) * unit
	for _, digit := range strings.TrimRight(fraction, "0") {
		if digit == '.' || unit%10 != 0 {
			return 0, false
		}
		unit /= 10
		total += Duration(digit-'0') * unit
	}
	return total, true
}
