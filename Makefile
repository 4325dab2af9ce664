export GOTOOLCHAIN := go1.27.3
export CGO_ENABLED := 0
# nodynamic keeps the image decoders from looking for system libraries.
export GOFLAGS := -buildvcs=false -trimpath -tags=nodynamic

# Property tests draw the same cases every time, unless another seed is given.
export RAPID_SEED ?= 1

OUT := build/out
TOOLS := $(CURDIR)/$(OUT)/tools
REPORTS := $(CURDIR)/$(OUT)/reports

.PHONY: all beholder site serve dist test test-go test-plain test-wasm test-web test-arm64 browser clean

all: beholder

node_modules: package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts
	touch $@

site: node_modules
	go run ./build

serve: beholder
	$(OUT)/beholder serve

test-web: beholder browser
	npm test

# The binary embeds the site.
beholder: site
	go build -ldflags='-s -w' -o $(OUT)/beholder ./tools/beholder

# Browsers leave much of the processor idle, so the other suites run beside them. Each leaves a report to be counted.
test: beholder
	rm -rf $(REPORTS) && mkdir -p $(REPORTS)
	$(MAKE) --old-file=beholder --old-file=site --jobs=2 --keep-going --output-sync \
		test-web test-go test-python test-r test-plain test-wasm; \
		status=$$?; python3 .ci/tally.py $(REPORTS); exit $$status

GO_TEST = nice $(TOOLS)/gotestsum --format pkgname-and-test-fails --hide-summary skipped --junitfile $(REPORTS)/$(1).xml --
test-go test-plain test-wasm: $(TOOLS)/gotestsum

test-go: site $(TOOLS)/python/installed
	PATH="$(TOOLS)/python/bin:$$PATH" $(call GO_TEST,go) ./...

# A face's score and SigLIP's pack must not depend on the processor.
SAME_SCORE := ./internal/face/facespace ./internal/network/siglip -run SameOnEveryMachine

# The paths that a newer processor would not take: AVX2 alone, and plain Go.
test-plain:
	GODEBUG=cpu.avx512f=off $(call GO_TEST,avx2) $(SAME_SCORE)
	GODEBUG=cpu.avx512f=off,cpu.avx2=off $(call GO_TEST,plain) ./internal/face/... ./internal/stimuli/morph

# The v128 kernels, in Node. Go's wasm takes only a small environment.
TEST_IN_NODE = GOOS=js GOARCH=wasm $(call GO_TEST,$(1)) -exec "env -i 'PATH=$$PATH' bash $$(go env GOROOT)/lib/wasm/go_js_wasm_exec"
test-wasm:
	$(call TEST_IN_NODE,wasm-kernels) ./internal/compute/kernel
	$(call TEST_IN_NODE,wasm-faces) $(SAME_SCORE)

# The NEON kernels, under emulation.
TEST_IN_QEMU = GOARCH=arm64 go test -exec qemu-aarch64 -short -timeout 30m
test-arm64:
	$(TEST_IN_QEMU) ./internal/compute/kernel ./internal/measure/sparsity ./internal/network/vgg
	$(TEST_IN_QEMU) $(SAME_SCORE)

browser:
	@test -n "$$BROWSER_PATH$$(command -v chromium || command -v chromium-browser || command -v google-chrome)" || .ci/install chromium

# Archives and wheels for Linux, macOS and Windows, and the R package; TARGETS=linux/arm64 builds just one.
dist: beholder $(TOOLS)/python/installed
	go run ./build/dist $(TARGETS)

clean:
	rm -rf $(OUT)

include .ci/checks.mk
include tools/bindings/bindings.mk
include tools/golden/golden.mk
include weights/models/models.mk
include results/sparsity.mk
include results/typicality.mk
include tools/example/example.mk
include weights/faces/faces.mk
include internal/stimuli/sculpt/sculpt.mk
include internal/papers/effect/effect.mk
include internal/rating/finding/finding.mk

# The committed packs. Their photos are every nth of a set, from the second on; golden/vgg's start at the first.
every = $(shell ls -d ../shared/data/$(1)/*.jpg | LC_ALL=C sort | awk '(NR - 2) % $(2) == 0 { print "\"" $$0 "\"" }')
.PHONY: pack pack-vgg16 pack-siglip
pack: pack-vgg16 pack-siglip
pack-vgg16: beholder
	build/out/beholder weights quantize --out weights/pack $(call every,oasis/images,4) $(call every,london/images,2) \
		$(call every,sidhu2018/abstract,8) $(call every,sidhu2018/representational,8)
pack-siglip: beholder
	build/out/beholder weights quantize --network siglip --out weights/siglip $(call every,oasis/images,6) \
		$(call every,london/images,4) $(call every,sidhu2018/abstract,8) $(call every,sidhu2018/representational,8) \
		$(call every,scut-fbp5500/images,110)

# Beholder beside its peers, which this installs. ROWS="browser full" picks rows.
.PHONY: bench
bench: beholder
	go build -o $(OUT)/bench-ours ./tools/bench/ours
	npx tsx tools/bench/main.ts $(ROWS)
