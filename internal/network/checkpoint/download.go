package checkpoint

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

// stallLimit is how long a download may go without a byte.
var stallLimit = time.Minute

// A busy hub is asked up to maxTries times. It may name a wait, of up to longestWait;
// otherwise the wait doubles from firstWait.
const (
	maxTries    = 6
	longestWait = 5 * time.Minute
)

var firstWait = time.Second

// busy is an answer that is worth asking again.
type busy struct {
	error
	wait time.Duration
}

func (f HubFile) download(path string, progress func(done, total int)) error {
	for try := 1; ; try++ {
		err := f.tryDownload(path, progress)
		answer, isBusy := errors.AsType[busy](err)
		if !isBusy || try == maxTries || answer.wait > longestWait {
			return err
		}
		time.Sleep(max(answer.wait, firstWait<<(try-1)))
	}
}

func (f HubFile) tryDownload(path string, progress func(done, total int)) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	have, err := file.Seek(0, io.SeekEnd)
	if err != nil || have >= f.Bytes {
		return err
	}

	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	watchdog := time.AfterFunc(stallLimit, func() { cancel(errors.New("the hub stopped sending")) })
	defer watchdog.Stop()
	response, err := f.request(ctx, have)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	body := bufio.NewReader(response.Body)
	if isWebPage(response.Header, body) {
		return errors.New("the answer is a web page and not the weights, as when a network or proxy wants a login")
	}
	if response.StatusCode == http.StatusOK { // the whole file, whatever was asked
		if have, err = file.Seek(0, io.SeekStart); err != nil {
			return err
		}
	}
	for have < f.Bytes {
		n, err := io.CopyN(file, body, min(64<<10, f.Bytes-have))
		if have += n; err != nil {
			return fmt.Errorf("cut off after %d of %d bytes (%w)", have, f.Bytes, err)
		}
		watchdog.Reset(stallLimit)
		if progress != nil {
			progress(int(have), int(f.Bytes))
		}
	}
	return file.Sync()
}

// request asks for the file from a byte onwards. HF_ENDPOINT names a mirror, as
// it does for the hub's own clients.
func (f HubFile) request(ctx context.Context, from int64) (*http.Response, error) {
	hub := strings.TrimSuffix(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	url := strings.Join([]string{hub, f.Repo, "resolve", f.Revision, f.Name}, "/")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return nil, err
	}
	if from > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusPartialContent {
		return response, nil
	}
	_ = response.Body.Close()
	err = fmt.Errorf("%s answered %s", url, response.Status)
	if response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= http.StatusInternalServerError {
		seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 32)
		err = busy{err, time.Duration(seconds) * time.Second}
	}
	return nil, err
}

func isWebPage(header http.Header, body *bufio.Reader) bool {
	start, _ := body.Peek(64) // a failure to read shows again when the body is copied
	isHTML := func(contentType string) bool { return strings.HasPrefix(contentType, "text/html") }
	return isHTML(header.Get("Content-Type")) || isHTML(http.DetectContentType(start))
}
