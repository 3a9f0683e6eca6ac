// Usage: client PORT VERSION
// Fetches a page over TLS with a client certificate, using no OpenSSL, and prints it.
package main

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"os"
	"time"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	authority, err := os.ReadFile("ca.pem")
	must(err)
	identity, err := tls.LoadX509KeyPair("client.pem", "client.pem")
	must(err)
	version := map[string]uint16{"1.2": tls.VersionTLS12, "1.3": tls.VersionTLS13}[os.Args[2]]
	config := tls.Config{
		RootCAs:      x509.NewCertPool(),
		Certificates: []tls.Certificate{identity},
		MinVersion:   version,
		MaxVersion:   version,
	}
	config.RootCAs.AppendCertsFromPEM(authority)

	connection, err := tls.Dial("tcp", "127.0.0.1:"+os.Args[1], &config)
	must(err)
	must(connection.SetDeadline(time.Now().Add(20 * time.Second)))
	_, err = io.WriteString(connection, "GET / HTTP/1.0\r\n\r\n")
	must(err)
	_, err = io.Copy(os.Stdout, connection)
	must(err)
}
