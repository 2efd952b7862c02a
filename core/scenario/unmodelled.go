package scenario

// refuseKey explains why key is no modelled setting of scope.
func refuseKey(key string, scope Scope) *Error {
	return unknown("setting", key, modelledKeys(scope))
}
