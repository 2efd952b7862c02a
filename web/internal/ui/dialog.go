package ui

import (
	"errors"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/lesson"
)

// dialog is a modal window. Its functions are called at every render.
type dialog struct {
	title   string // a message key
	class   string // "", ".wide" or ".full"
	opener  string // the id of the control that gets the focus back
	body    func() node
	buttons func() []node // optional
	err     error         // shown above the buttons
}

func (c *Root) openDialog(d *dialog) {
	c.dialog = d
	c.dismissNotice()
	c.browser.Focus("dialog")
}

func (c *Root) closeDialog() {
	if c.dialog != nil {
		c.browser.Focus(c.dialog.opener)
		c.dialog = nil
	}
}

// finish closes the dialog if what it was for has succeeded, or else shows the error and leaves
// what was typed. With no dialog open, the error becomes a notice.
func (c *Root) finish(err error) {
	switch {
	case err == nil:
		c.closeDialog()
	case c.dialog != nil:
		c.dialog.err = err
	default:
		c.showNotice(notice{text: c.explain(err), bad: true})
	}
}

func (c *Root) dialogView() node {
	d := c.dialog
	if d == nil {
		return nil
	}
	var buttons []node
	if d.buttons != nil {
		buttons = d.buttons()
	}
	return el("div.dialog"+d.class+"#dialog",
		attr{"role", "dialog"}, aria("modal", true), attr{"aria-labelledby", "dialog-title"}, attr{"tabindex", "-1"},
		el("div.dialog-head", el("h2#dialog-title", c.T(d.title)), c.closeButton("dialog-close", c.closeDialog)),
		el("div.dialog-body", d.body()),
		c.errorBox("dialog-error", d.err),
		when(len(buttons) > 0, el("div.dialog-foot", buttons)),
	)
}

func (c *Root) closeButton(id string, do func()) node {
	return button(".icon.quiet#"+id, "", do, icon("dismiss"), attr{"aria-label", c.T("page.dismiss")})
}

// errorBox shows an error, or takes no room.
func (c *Root) errorBox(id string, err error) node {
	if err == nil {
		return when(false, nil)
	}
	return el("p.banner.trouble#"+id, attr{"role", "alert"}, c.explain(err))
}

// problem is an error of the page's own: a message key and its arguments.
type problem struct {
	key  string
	args []any
}

func (p *problem) Error() string { return p.key }

// explain words an error in the page's language, with its place.
func (c *Root) explain(err error) string {
	var (
		own     *problem
		broken  *lesson.Error
		refused *sim.RefusedError
		bad     *scenario.Error
	)
	switch {
	case errors.As(err, &broken):
		return broken.Explain(c.text)
	case errors.As(err, &own):
		return c.T(own.key, own.args...)
	case errors.As(err, &refused) && c.text.Has("page.refused."+refused.Reason):
		return c.T("page.refused." + refused.Reason)
	case !errors.As(err, &bad):
		return err.Error()
	}
	return c.text.Explain(bad)
}
