//! Who is let in: other sites' pages, and guessers of keys.

use std::io;

use axum::http::Request;
use futures_util::FutureExt;
use futures_util::future::{join_all, maybe_done};
use tokio::task::unconstrained;

use crate::client::Client;
use crate::process::Service;

#[tokio::test]
async fn a_page_on_another_site_starts_no_work() {
    const APP: &str = "capacitor://localhost";
    const STRANGER: &str = "https://example.com";
    let client = Client::new(&["--cors-origin=capacitor://localhost"]);
    let cases = [
        (None, None, "box:8080", true),
        (Some("cross-site"), Some(STRANGER), "box:8080", false),
        (Some("same-site"), Some("http://box:3000"), "box", false),
        (Some("cross-site"), None, "box:8080", false),
        (None, Some(STRANGER), "box:8080", false),
        (None, Some("null"), "box:8080", false),
        (None, Some("http://box:3000"), "box:8080", false),
        (Some("cross-site"), Some(APP), "box:8080", true),
        (Some("same-origin"), Some("https://box"), "upstream", true),
        (None, Some("http://box:8080"), "box:8080", true),
        (None, Some("http://[::1]:8080"), "[::1]", true),
    ];
    for (site, origin, host, is_let_in) in cases {
        let from_page = |mut request: axum::http::request::Builder| {
            for (name, value) in [("sec-fetch-site", site), ("origin", origin)] {
                if let Some(value) = value {
                    request = request.header(name, value);
                }
            }
            client.send(request.header("host", host), ())
        };
        for request in [
            Request::post("/sigmar/generate"),
            Request::delete("/jobs/0"),
        ] {
            let reply = from_page(request).await;
            if is_let_in {
                assert_ne!(reply.status, 403, "{site:?} {origin:?} {host}");
            } else {
                reply.assert_problem(403, "forbidden", None, "--cors-origin");
            }
        }
        assert_eq!(from_page(Request::get("/jobs")).await.status, 200);
    }
    let open_to_all = Client::new(&["--cors-origin=*"]);
    let request = Request::post("/sigmar/generate").header("origin", STRANGER);
    assert_eq!(open_to_all.send(request, "{}").await.status, 202);
}

#[tokio::test]
async fn guesses_are_slowed_down_without_locking_others_out() {
    let client = Client::new(&["--api-key=known,new", "--trusted-proxy=127.0.0.1"]);
    let status = async |key: &str, address: &str| {
        let request = Request::get("/jobs")
            .header("authorization", format!("Bearer {key}"))
            .header("x-forwarded-for", address);
        client.send(request, ()).await.status
    };
    const SHARED: &str = "192.0.2.1";
    assert_eq!(status("known", SHARED).await, 200);

    let mut tries = vec![("guess", SHARED); 200];
    tries.extend([("known", SHARED), ("new", "192.0.2.2")]);
    let tries = tries.into_iter().map(|(key, from)| status(key, from));
    let mut tries = Vec::from_iter(tries.map(|one| Box::pin(maybe_done(one))));
    let waiting = tries[..200]
        .iter_mut()
        .map(|one| unconstrained(one).now_or_never())
        .filter(Option::is_none);
    assert!(waiting.count() <= 2, "the others must not hold connections");
    join_all(&mut tries).await;
    let statuses = tries.iter_mut().map(|one| one.as_mut().take_output());
    let statuses = Vec::from_iter(statuses.flatten());
    let (guesses, others) = statuses.split_at(200);
    let count = |wanted| guesses.iter().filter(|&&status| status == wanted).count();
    assert!((19..100).contains(&count(401)), "{guesses:?}");
    assert_eq!(count(401) + count(429), 200);
    assert_eq!(others, [200, 200]);
}

#[test]
fn only_a_short_key_is_warned_of() {
    for (key, is_warned_of) in [("k7", true), ("0123456789abcdef", false)] {
        let mut service = Service::start(&[("PUZZLED_API_KEY", key)]);
        service.signal("TERM");
        let log = io::read_to_string(service.process.stderr.take().unwrap()).unwrap();
        assert_eq!(log.contains("openssl rand"), is_warned_of, "{log}");
    }
}
