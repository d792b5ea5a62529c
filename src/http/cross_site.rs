//! Keeps pages on other sites from starting work.
//!
//! A browser sends a simple POST to any site without asking first, and only hides the answer from
//! the page. It does say where the request comes from. tower-http's layer for this takes no origin
//! such as `capacitor://localhost`, and no `Host` that a proxy has cut the port from.

use axum::extract::Request;
use axum::http::header::{HOST, ORIGIN};

use super::problem::{Code, Problem};

/// Refuses a request that changes something, if a browser sent it for a page that is neither the
/// service's own nor on one of the `allowed` origins.
pub fn check(allowed: &[String], request: &Request) -> Result<(), Problem> {
    let header = |name: &str| request.headers().get(name)?.to_str().ok();
    let origin = header(ORIGIN.as_str());
    let is_own = match (header("sec-fetch-site"), origin) {
        (Some(site), _) => ["same-origin", "none"].contains(&site),
        // Over plain HTTP, browsers send only the origin.
        (None, Some(origin)) => header(HOST.as_str()).is_some_and(|host| is_at(origin, host)),
        (None, None) => true,
    };
    let is_allowed = |known: &String| known == "*" || Some(known.as_str()) == origin;
    if is_own || request.method().is_safe() || allowed.iter().any(is_allowed) {
        return Ok(());
    }
    let detail = "a page on another site may call this service only if its --cors-origin names \
        that site; if this is the service's own page, its proxy must pass on the Host header";
    Err(Problem::new(Code::Forbidden, detail))
}

/// Whether `origin` is at `host`, or at any port of a `host` that has none.
fn is_at(origin: &str, host: &str) -> bool {
    let Some((_, authority)) = origin.split_once("://") else {
        return false;
    };
    let without_port = authority.rsplit_once(':').map(|(name, _)| name);
    let names = [Some(authority), without_port].into_iter().flatten();
    names
        .into_iter()
        .any(|name| name.eq_ignore_ascii_case(host))
}
