//! API keys.

use std::io;

use axum::extract::{Request, State};
use axum::http::header::AUTHORIZATION;
use axum::middleware::Next;
use axum::response::Response;
use subtle::{Choice, ConstantTimeEq};

use super::Shared;
use super::problem::{Code, Problem};

/// With no keys, everyone is let in.
pub struct Keys(Vec<String>);

impl Keys {
    pub fn new(keys: &[String]) -> io::Result<Self> {
        let keys: Vec<String> = keys.iter().map(|key| key.trim().to_owned()).collect();
        // An empty key is most likely an unset variable, and must not leave the service open.
        if keys.iter().any(|key| key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic())) {
            return Err(io::Error::other(
                "--api-key must be one or more ASCII letters, digits or signs, without spaces",
            ));
        }
        Ok(Self(keys))
    }

    fn admit(&self, authorization: Option<&str>) -> Result<(), &'static str> {
        if self.0.is_empty() {
            return Ok(());
        }
        let bearer = authorization.and_then(|value| value.split_once(' '));
        let Some((_, given)) = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) else {
            return Err("this service needs a key; send the header Authorization: Bearer KEY");
        };
        let matches = self.0.iter().map(|key| key.as_bytes().ct_eq(given.trim().as_bytes()));
        let is_known = matches.fold(Choice::from(0), |any, this| any | this);
        if is_known.into() { Ok(()) } else { Err("the key is not one of this service's") }
    }
}

pub async fn require_key(State(service): State<Shared>, request: Request, next: Next) -> Result<Response, Problem> {
    let authorization = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    service.keys.admit(authorization).map_err(|detail| Problem::new(Code::Unauthorized, detail))?;
    Ok(next.run(request).await)
}
