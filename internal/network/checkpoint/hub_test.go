package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/testkit"
)

// mockHub serves one file of random bytes through a handler that the test can swap.
type mockHub struct {
	file     HubFile
	content  []byte
	answer   atomic.Pointer[http.HandlerFunc]
	requests atomic.Int32
}

func newMockHub(t *testing.T) *mockHub {
	t.Helper()
	hub := &mockHub{content: make([]byte, 300_000)}
	_, _ = rand.NewChaCha8([32]byte{}).Read(hub.content)
	hub.file = HubFile{
		Repo: "owner/model", Revision: "abc123", Name: "model.safetensors",
		SHA256: fmt.Sprintf("%x", sha256.Sum256(hub.content)), Bytes: 300_000,
	}
	hub.answerWith(hub.serve)
	routes := http.NewServeMux()
	routes.Handle("/owner/model/resolve/abc123/model.safetensors", http.RedirectHandler("/storage", http.StatusFound))
	routes.HandleFunc("/storage", func(w http.ResponseWriter, r *http.Request) {
		hub.requests.Add(1)
		(*hub.answer.Load())(w, r)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("BEHOLDER_CACHE", t.TempDir())
	return hub
}

func (h *mockHub) answerWith(handler http.HandlerFunc) { h.answer.Store(&handler) }

func (h *mockHub) serve(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(h.content))
}

func (h *mockHub) serveHalf(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", strconv.Itoa(len(h.content)))
	_, _ = w.Write(h.content[:len(h.content)/2])
	w.(http.Flusher).Flush()
}

func (h *mockHub) mustFetch(t *testing.T, progress func(done, total int)) {
	t.Helper()
	path, err := h.file.Fetch(progress)
	if err != nil {
		t.Error(err)
	} else if got, _ := os.ReadFile(path); !bytes.Equal(got, h.content) || !h.file.Cached() {
		t.Error("the cached file is not the hub's")
	}
}

func (h *mockHub) mustFail(t *testing.T, message string) {
	t.Helper()
	if _, err := h.file.Fetch(nil); err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("got error %v, want one with %q", err, message)
	}
	path, _ := h.file.Path()
	if _, err := os.Stat(path); err == nil || h.file.Cached() {
		t.Error("a failed download passes for whole")
	}
}

func TestFetchDownloadsOnceWithProgress(t *testing.T) {
	hub := newMockHub(t)
	var reports [][2]int
	hub.mustFetch(t, func(done, total int) { reports = append(reports, [2]int{done, total}) })
	if len(reports) < 2 || reports[len(reports)-1] != [2]int{300_000, 300_000} {
		t.Errorf("progress was %v", reports)
	}
	hub.mustFetch(t, nil)
	if n := hub.requests.Load(); n != 1 {
		t.Errorf("%d downloads, want 1", n)
	}
}

func TestSimultaneousFetchesShareOneDownload(t *testing.T) {
	hub := newMockHub(t)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { hub.mustFetch(t, nil) })
	}
	group.Wait()
	if n := hub.requests.Load(); n != 1 {
		t.Errorf("%d downloads, want 1", n)
	}
}

func TestInterruptedFetchResumes(t *testing.T) {
	hub := newMockHub(t)
	hub.answerWith(hub.serveHalf)
	hub.mustFail(t, "cut off after 150000 of 300000 bytes")
	hub.answerWith(func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Range"); got != "bytes=150000-" {
			t.Errorf("asked for %q", got)
		}
		hub.serve(w, r)
	})
	hub.mustFetch(t, nil)
}

func TestFetchStartsOverWhenRangesAreIgnored(t *testing.T) {
	hub := newMockHub(t)
	hub.answerWith(hub.serveHalf)
	hub.mustFail(t, "cut off")
	hub.answerWith(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(hub.content) })
	hub.mustFetch(t, nil)
}

func TestCorruptDownloadIsDiscarded(t *testing.T) {
	hub := newMockHub(t)
	hub.answerWith(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, len(hub.content))) })
	hub.mustFail(t, "SHA-256")
	hub.answerWith(hub.serve)
	hub.mustFetch(t, nil)
}

func TestFetchReportsTheHubsRefusal(t *testing.T) {
	hub := newMockHub(t)
	hub.answerWith(http.NotFound)
	hub.mustFail(t, "404 Not Found")
}

func TestStalledFetchEnds(t *testing.T) {
	hub := newMockHub(t)
	defer func(limit time.Duration) { stallLimit = limit }(stallLimit)
	stallLimit = 100 * time.Millisecond
	hub.answerWith(func(w http.ResponseWriter, r *http.Request) {
		hub.serveHalf(w, r)
		<-r.Context().Done()
	})
	hub.mustFail(t, "stopped sending")
}

func TestDamagedCacheIsReplaced(t *testing.T) {
	hub := newMockHub(t)
	hub.mustFetch(t, nil)
	if err := hub.file.DiscardIfDamaged(); err != nil || !hub.file.Cached() {
		t.Fatalf("a sound file was discarded (%v)", err)
	}
	path, _ := hub.file.Path()
	if err := os.WriteFile(path, make([]byte, len(hub.content)), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := hub.file.DiscardIfDamaged(); err != nil {
		t.Fatal(err)
	}
	hub.mustFetch(t, nil)
}

func TestBusyHubIsAskedAgain(t *testing.T) {
	hub := newMockHub(t)
	defer func(wait time.Duration) { firstWait = wait }(firstWait)
	firstWait = time.Millisecond
	hub.answerWith(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	if hub.mustFail(t, "503"); hub.requests.Swap(0) != maxTries {
		t.Error("a busy hub was not asked as often as it may be")
	}
	hub.answerWith(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
		hub.answerWith(hub.serve)
	})
	start := time.Now()
	if hub.mustFetch(t, nil); time.Since(start) < time.Second || hub.requests.Load() != 2 {
		t.Error("the wait that the hub named was not kept")
	}
}

func TestWebPageIsNeverKept(t *testing.T) {
	for contentType, page := range map[string]string{
		"text/html; charset=utf-8": "Please log in",
		"application/octet-stream": "<!DOCTYPE html><title>Log in</title>",
	} {
		hub := newMockHub(t)
		hub.answerWith(hub.serveHalf)
		hub.mustFail(t, "cut off")
		hub.answerWith(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			_, _ = w.Write([]byte(page))
		})
		hub.mustFail(t, "a web page")
		hub.answerWith(hub.serve)
		hub.mustFetch(t, nil) // resumes, so it would fail if the page had touched the first half
	}
}

func TestDamageOnDiskIsFoundOnLoading(t *testing.T) {
	t.Setenv("BEHOLDER_CACHE", t.TempDir())
	data := safetensorsFile(t, torchConv("features.0", 64, 3)...)
	file := HubFile{SHA256: "name", CRC32: crc32.ChecksumIEEE(data), Command: Full.Command}
	load := func() error {
		if err := atomicfile.WriteFile(testkit.Must(file.Path()), data); err != nil {
			t.Fatal(err)
		}
		_, err := load(file, parseSafetensors)
		return err
	}
	if err := load(); err != nil {
		t.Fatal(err)
	}
	data[len(data)-100] ^= 1
	if err := load(); err == nil || !strings.Contains(err.Error(), "damaged; run beholder weights fetch") {
		t.Errorf("one wrong bit gave %v", err)
	}
}
