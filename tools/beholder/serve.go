package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"beholder/internal/publish/site"
	"beholder/internal/stimuli/experiment"
	"beholder/weights/embedded"
)

type serveFlags struct {
	host, results string
	port          uint16
}

func init() {
	cmd := &cobra.Command{
		Use:   "serve [SITE]",
		Short: "Serve Beholder's site, or an experiment, to a browser",
		Long: `Serve Beholder's site, or an experiment, to a browser.

SITE is a folder from beholder experiment. Its lists are handed out in turn, and each
participant's answers are saved as a file of their own, outside the site.`,
		Args: cobra.MaximumNArgs(1),
	}
	f, flags := &serveFlags{}, cmd.Flags()
	flags.StringVar(&f.host, "host", "127.0.0.1", "the `ADDRESS` to listen on; this computer's own lets its network in")
	flags.Uint16Var(&f.port, "port", 8080, "the port to listen on; 0 picks a free one")
	flags.StringVar(&f.results, "results", "", "the `DIR` for participants' files (default SITE-results)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 1 {
			return f.serveExperiment(args[0])
		}
		if f.results != "" {
			return errors.New("--results is for an experiment: beholder serve SITE")
		}
		pages, err := site.Embedded(embedded.Files())
		if err != nil {
			return err
		}
		return f.serve("Beholder", http.FileServerFS(pages))
	}
	addCommand(root, cmd)
}

func (f *serveFlags) serveExperiment(dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	results := cmp.Or(f.results, absolute+"-results")
	lab, err := experiment.NewLab(dir, results, func(line string) { fmt.Println(line) })
	if err != nil {
		return err
	}
	return f.serve("The experiment, which saves to "+results+",", lab)
}

func (f *serveFlags) serve(what string, handler http.Handler) error {
	listener, err := net.Listen("tcp", net.JoinHostPort(f.host, strconv.Itoa(int(f.port))))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port, or check --host", err)
	}
	fmt.Printf("%s is at http://%s/ (Ctrl+C stops it)\n", what, listener.Addr())
	return (&http.Server{Handler: handler, ReadTimeout: time.Minute}).Serve(listener)
}
