//! `puzzled health`: a check that needs no other program, for a container.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(3);

/// Succeeds if the service that listens on `address` answers its health check.
pub fn check(mut address: SocketAddr) -> io::Result<()> {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let ask = || {
        let mut link = TcpStream::connect_timeout(&address, PATIENCE)?;
        link.set_read_timeout(Some(PATIENCE))?;
        link.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
        let mut status_line = [0; "HTTP/1.0 200".len()];
        link.read_exact(&mut status_line)?;
        status_line
            .ends_with(b" 200")
            .then_some(())
            .ok_or_else(|| io::Error::other("the answer is not 200"))
    };
    ask().map_err(|error| io::Error::other(format!("no healthy service on {address}: {error}")))
}
