package main

import (
	"testing"

	"github.com/pkg/errors"
)

func TestSum(t *testing.T) {
	if got := sum(`text = ""`); got != "0" {
		t.Fatal(errors.New(got))
	}
}
