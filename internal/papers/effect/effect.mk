# The false positives and the power in docs/effects.md, from 46,000 simulated experiments in about ten minutes.
.PHONY: validate-effect
validate-effect:
	go test ./internal/papers/effect -v -timeout 0 -run Validation -validate
