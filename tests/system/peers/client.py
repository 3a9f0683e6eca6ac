"""client.py PORT VERSION: fetches a page over TLS with a client certificate, and prints it."""
import socket
import ssl
import sys

context = ssl.create_default_context(cafile="ca.pem")
context.load_cert_chain("client.pem")
context.minimum_version = context.maximum_version = ssl.TLSVersion["TLSv" + sys.argv[2].replace(".", "_")]
with socket.create_connection(("127.0.0.1", int(sys.argv[1])), timeout=20) as connection:
    with context.wrap_socket(connection, server_hostname="127.0.0.1") as secured:
        secured.sendall(b"GET / HTTP/1.0\r\n\r\n")
        print(secured.makefile().read())
