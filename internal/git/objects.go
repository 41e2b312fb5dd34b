package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"twins/internal/support/textfile"
)

// A Blob is the content of a tracked file. One that is past [textfile.MaxSize] has a size and no data.
type Blob struct {
	Size int64
	Data []byte
}

// Blobs reads the contents of tracked files through one git process, which starts with the first request.
// It is safe for concurrent use, and asks for each content once.
type Blobs struct {
	repo  *Repo
	mu    sync.Mutex
	known map[string]Blob
	asked map[string]bool
	batch *batch
}

// Blobs returns a reader, which the caller closes.
func (r *Repo) Blobs() *Blobs {
	return &Blobs{repo: r, known: map[string]Blob{}, asked: map[string]bool{}}
}

// Get returns what a file holds, exactly as git stores it. That of a link is its target.
func (b *Blobs) Get(file File) (Blob, error) { return b.get(file, true) }

// Asked reports whether [Blobs.Get] has been called for a file's content.
func (b *Blobs) Asked(file File) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.asked[file.id]
}

// Peek is like [Blobs.Get] for a content that is needed once, and does not keep it.
func (b *Blobs) Peek(file File) (Blob, error) { return b.get(file, false) }

func (b *Blobs) get(file File, keep bool) (Blob, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.asked[file.id] = b.asked[file.id] || keep
	if blob, ok := b.known[file.id]; ok {
		return blob, nil
	}
	if b.batch == nil {
		started, err := b.repo.startBatch()
		if err != nil {
			return Blob{}, fmt.Errorf("cannot start git: %w", err)
		}
		b.batch = started
	}
	blob, err := b.batch.get(file.ID())
	if err != nil || blob.Data == nil {
		b.stop() // cheaper than reading past an answer that nobody wants
	}
	if err == nil && keep {
		b.known[file.id] = blob
	}
	return blob, err
}

// Close ends the git process. A later request starts another.
func (b *Blobs) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stop()
}

func (b *Blobs) stop() {
	if b.batch != nil {
		b.batch.kill()
		_ = b.batch.cmd.Wait() // it reports the kill
		b.batch = nil
	}
}

// A batch is a running `git cat-file --batch`.
type batch struct {
	cmd      *exec.Cmd
	kill     context.CancelFunc
	requests io.Writer
	answers  *bufio.Reader
}

func (r *Repo) startBatch() (*batch, error) {
	ctx, kill := context.WithCancel(context.Background())
	cmd := r.command(ctx, "cat-file", "--batch")
	requests, inErr := cmd.StdinPipe()
	answers, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		kill()
		return nil, err
	}
	return &batch{cmd: cmd, kill: kill, requests: requests, answers: bufio.NewReader(answers)}, nil
}

// ErrNotFetched says that a tracked file has no content in this clone.
var ErrNotFetched = errors.New("git does not have its content: the clone is partial or damaged")

func (b *batch) get(id string) (Blob, error) {
	defer time.AfterFunc(runTimeout, b.kill).Stop()
	if _, err := io.WriteString(b.requests, id+"\n"); err != nil {
		return Blob{}, ErrNotFetched
	}
	header, err := b.answers.ReadString('\n')
	digits, isBlob := strings.CutPrefix(strings.TrimSpace(header), id+" blob ")
	size, sizeErr := strconv.ParseInt(digits, 10, 64)
	if err != nil || !isBlob || sizeErr != nil {
		return Blob{}, ErrNotFetched
	}
	if size > textfile.MaxSize {
		return Blob{Size: size}, nil
	}
	data := make([]byte, size+1) // a newline ends the answer
	if _, err := io.ReadFull(b.answers, data); err != nil {
		return Blob{}, ErrNotFetched
	}
	return Blob{Size: size, Data: data[:size]}, nil
}
