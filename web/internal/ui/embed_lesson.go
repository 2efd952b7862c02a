package ui

import "errors"

func (c *Root) openLesson(id string) error { return errors.New("there is no lesson " + id) }
