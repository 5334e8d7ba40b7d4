package fetch

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
)

// acceptedEncodings are those that search crawlers ask for too.
const acceptedEncodings = "gzip, deflate, br"

// A decodedBody undoes a body's Content-Encoding. It starts at the first read,
// so that an answer whose body is of no interest cannot fail on it.
type decodedBody struct {
	io.Closer
	decoded func() (io.Reader, error)
}

func (b decodedBody) Read(p []byte) (int, error) {
	r, err := b.decoded()
	if err != nil {
		return 0, err
	}
	return r.Read(p)
}

func decode(response *http.Response) io.ReadCloser {
	header := strings.ToLower(strings.Join(response.Header.Values("Content-Encoding"), ","))
	encodings := strings.FieldsFunc(header, func(r rune) bool { return r == ',' || r == ' ' })
	return decodedBody{response.Body, sync.OnceValues(func() (body io.Reader, err error) {
		body = response.Body
		for _, encoding := range slices.Backward(encodings) {
			if body, err = decoder(encoding, bufio.NewReader(body)); err != nil {
				break
			}
		}
		return body, err
	})}
}

func decoder(encoding string, body *bufio.Reader) (io.Reader, error) {
	first, err := body.Peek(1)
	switch {
	case err != nil: // io.EOF too, as an empty body needs no decoding
		return nil, err
	case encoding == "identity":
		return body, nil
	case encoding == "gzip", encoding == "x-gzip":
		return gzip.NewReader(body)
	case encoding == "br":
		return brotli.NewReader(body), nil
	case encoding == "deflate" && first[0]&0x0F == 8:
		return zlib.NewReader(body)
	case encoding == "deflate": // some servers leave out zlib's header
		return flate.NewReader(body), nil
	default:
		return nil, fmt.Errorf("it is encoded as %.40q, and only gzip, deflate and br can be read", encoding)
	}
}
