package review

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/reqsift/reqsift/internal/review/page"
)

// A Server shows a Session on the loopback interface, to whoever knows its address.
type Server struct {
	listener            net.Listener
	port, token, policy string
	routes              http.Handler
}

// Listen opens the port, or any free one if it is 0. Serve must follow.
func Listen(s *Session, port int) (*Server, error) {
	listener, err := net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("port %d cannot be opened (%w): choose another with --port", port, err)
	}
	_, opened, _ := net.SplitHostPort(listener.Addr().String())
	token := rand.Text()
	return &Server{listener, opened, token, page.Policy() + "; frame-ancestors 'none'", http.StripPrefix("/"+token, routes(s))}, nil
}

// Address returns the address of the page, with its secret token.
func (s *Server) Address() string { return "http://127.0.0.1:" + s.port + "/" + s.token + "/" }

// Serve answers requests until ctx ends, and then returns nil.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{Handler: http.HandlerFunc(s.guard), ReadHeaderTimeout: 10 * time.Second}
	// A decision that is cut off was not yet shown as saved.
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// guard lets through only the page's own requests. The Host check stops a site
// that points its name at this machine, and the Origin check one that posts here.
func (s *Server) guard(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", s.policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	token, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin := r.Header.Get("Origin")
	switch {
	case r.Host != "127.0.0.1:"+s.port && r.Host != "localhost:"+s.port,
		origin != "http://"+r.Host && (origin != "" || r.Method != http.MethodGet),
		subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
		http.Error(w, "open the whole address that reqsift review printed: it changes at each start", http.StatusForbidden)
	case !slash:
		http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

func routes(s *Session) http.Handler {
	mux := http.NewServeMux()
	// handle sends a whole answer or an error, never a part.
	handle := func(pattern, contentType string, answer func(io.Writer, *http.Request) error) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			var body bytes.Buffer
			if err := answer(&body, r); errors.Is(err, errNoElement) {
				http.Error(w, err.Error(), http.StatusBadRequest)
			} else if err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
			} else {
				w.Header().Set("Content-Type", contentType)
				_, _ = body.WriteTo(w) // the browser has left
			}
		})
	}
	handleJSON := func(pattern string, answer func(*http.Request) (any, error)) {
		handle(pattern, "application/json", func(w io.Writer, r *http.Request) error {
			value, err := answer(r)
			if err != nil {
				return err
			}
			return json.NewEncoder(w).Encode(value)
		})
	}
	handle("GET /{$}", "text/html; charset=utf-8", func(w io.Writer, _ *http.Request) error { return s.page.Write(w) })
	handle("GET /export/{format}", "application/octet-stream", func(w io.Writer, r *http.Request) error {
		return s.export(w, r.PathValue("format"))
	})
	handleJSON("GET /state", func(*http.Request) (any, error) { return s.current() })
	handleJSON("GET /reasons/{element}", func(r *http.Request) (any, error) { return s.reasons(elementOf(r)) })
	handleJSON("POST /skip/{element}", func(r *http.Request) (any, error) { return s.skip(elementOf(r)) })
	handleJSON("POST /decide", func(r *http.Request) (any, error) {
		const bytesPerChoice = 100
		var choices []choice
		if json.NewDecoder(io.LimitReader(r.Body, bytesPerChoice*int64(len(s.results)))).Decode(&choices) != nil {
			return nil, errNoElement
		}
		return s.decide(choices)
	})
	return mux
}

// elementOf returns the element in the path of r, or -1.
func elementOf(r *http.Request) int {
	element, err := strconv.Atoi(r.PathValue("element"))
	if err != nil {
		return -1
	}
	return element
}
