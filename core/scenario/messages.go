package scenario

// english has the sentence for each Code.
var english = map[string]string{
	"duration":       `"{value}" is not a duration; write one like 100us, 250ms, 1.5s or 5h40m`,
	"setting":        `"{name}" is not a setting; the modelled ones are {known}`,
	"setting-near":   `"{name}" is not a setting; did you mean "{nearest}"?`,
	"value":          `"{name}" is not one of {known}`,
	"value-near":     `"{name}" is not a possible value; did you mean "{nearest}"?`,
	"setting-number": `{key} must be a whole number from {min} to {max}, not "{value}"`,
	"setting-choice": `{key} is "{value}", but the modelled values are {choices}`,
	"wrong-protocol": `{key} cannot be set when group.protocol={protocol}`,
	"not-below":      `{key} ({value}) must be lower than {other} ({limit})`,
	"disagree":       `{key}={value} disagrees with "{field}": "{other}"; keep one of them`,
	"broker-min":     `{key} ({value}) must be at least {other} ({limit}); lower that too`,
	"broker-max":     `{key} ({value}) must be at most {other} ({limit}); raise that too`,
}
