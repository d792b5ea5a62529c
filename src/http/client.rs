//! Who a request came from, behind any number of proxies.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

/// One subscriber usually has all addresses with this many bits in common.
const IPV6_SUBSCRIBER: u8 = 64;

/// Each proxy adds the address that it saw to `X-Forwarded-For`. So from the right, the first one
/// that is not a trusted proxy is the client, and whatever stands before it is the client's own
/// word.
pub fn client(proxies: &[IpNet], peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lines
        .flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','))
        .map(|hop| {
            let hop = str::from_utf8(hop).ok()?.trim();
            hop.parse()
                .ok()
                .or_else(|| hop.parse().ok().map(|with_port: SocketAddr| with_port.ip()))
        });
    let mut client = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&client))
        && let Some(Some(hop)) = hops.next()
    {
        client = hop.to_canonical();
    }
    IpNet::new(client, IPV6_SUBSCRIBER).map_or(client, |subscriber| subscriber.network())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_name_the_client() {
        let cases = [
            ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
            ("10.0.0.1", "192.0.2.7, 192.0.2.9", "192.0.2.9"),
            ("::ffff:10.0.0.1", "x, 192.0.2.9:443,10.0.0.2", "192.0.2.9"),
            ("10.0.0.1", "192.0.2.9, unknown", "10.0.0.1"),
            ("10.0.0.1", "2001:db8::5", "2001:db8::"),
        ];
        for (peer, forwarded, wanted) in cases {
            let headers = HeaderMap::from_iter([(
                "x-forwarded-for".parse().unwrap(),
                forwarded.parse().unwrap(),
            )]);
            assert_eq!(
                client(
                    &["10.0.0.0/8".parse().unwrap()],
                    peer.parse().unwrap(),
                    &headers
                )
                .to_string(),
                wanted
            );
        }
    }
}
