//! Who is let in.

use std::io;

use axum::extract::{Request, State};
use axum::http::header::AUTHORIZATION;
use axum::middleware::Next;
use axum::response::Response;
use sha2::{Digest as _, Sha256};
use subtle::{Choice, ConstantTimeEq};

use super::Shared;
use super::extract::or_discard;
use super::observe::Arrival;
use super::problem::{Code, Problem};
use super::rate::Caller;
use super::server::Link;
use crate::jobs::Owner;

/// With no keys, everyone is let in.
pub struct Keys(Vec<Digest>);

/// Keys are compared by their digests, which hides their lengths too.
type Digest = [u8; 32];

impl Keys {
    pub fn new(keys: &[String]) -> io::Result<Self> {
        let keys: Vec<String> = keys.iter().map(|key| key.trim().to_owned()).collect();
        // An empty key is most likely an unset variable, and must not leave the service open.
        if keys
            .iter()
            .any(|key| key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic()))
        {
            return Err(io::Error::other(
                "--api-key must be one or more ASCII letters, digits or signs, without spaces",
            ));
        }
        Ok(Self(
            keys.iter().map(|key| Sha256::digest(key).into()).collect(),
        ))
    }

    fn admit(&self, authorization: Option<&str>) -> Result<Owner, &'static str> {
        if self.0.is_empty() {
            return Ok(Owner::default());
        }
        let bearer = authorization.and_then(|value| value.split_once(' '));
        let Some((_, given)) = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        else {
            return Err("this service needs a key; send the header Authorization: Bearer KEY");
        };
        let given: Digest = Sha256::digest(given.trim()).into();
        let matches = self.0.iter().map(|key| key.ct_eq(&given));
        let is_known = matches.fold(Choice::from(0), |any, this| any | this);
        let owner = || Owner(given.iter().map(|byte| format!("{byte:02x}")).collect());
        if is_known.into() {
            Ok(owner())
        } else {
            Err("the key is not one of this service's")
        }
    }
}

/// Stands before game and job routes: room for the connection, the rate limit, then the key.
pub async fn admit(
    State(service): State<Shared>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let ((owner, caller), mut request) = or_discard(identify(&service, &request), request)?;
    request.extensions_mut().insert(owner);
    request.extensions_mut().insert(caller);
    Ok(next.run(request).await)
}

fn identify(service: &Shared, request: &Request) -> Result<(Owner, Caller), Problem> {
    let link: Option<&Link> = request.extensions().get();
    if link.is_some_and(|link| link.is_excess) {
        let detail = "the service has too many connections; try again in a second";
        return Err(Problem::new(Code::Overloaded, detail));
    }
    let arrival: &Arrival = request
        .extensions()
        .get()
        .expect("every request is observed");
    let authorization = request.headers().get(AUTHORIZATION);
    let owner = service
        .keys
        .admit(authorization.and_then(|value| value.to_str().ok()));
    let caller = match &owner {
        Ok(owner) if !service.keys.0.is_empty() => Caller::Key(owner.clone()),
        _ => Caller::Client(arrival.client),
    };
    if let Some(limit) = &service.rate_limit {
        limit.admit(&caller)?;
    }
    let owner = owner.map_err(|detail| Problem::new(Code::Unauthorized, detail))?;
    Ok((owner, caller))
}
