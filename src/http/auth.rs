//! The service's keys.

use std::io;

use axum::http::HeaderValue;
use sha2::{Digest as _, Sha256};
use subtle::{Choice, ConstantTimeEq};

use super::problem::{Code, Problem};
use crate::jobs::Owner;

/// A random key of this length cannot be guessed. A shorter one may have been cut by accident.
const SHORTEST_SAFE_KEY: usize = 16;

/// Why a request is not let in.
pub enum Denial {
    NoKey,
    WrongKey,
}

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
        if keys.iter().any(|key| key.len() < SHORTEST_SAFE_KEY) {
            tracing::warn!(
                "an API key has fewer than {SHORTEST_SAFE_KEY} characters, so it could be \
                 guessed; in a .env file, a $ cuts a key short; `openssl rand -hex 32` makes a \
                 good one"
            );
        }
        Ok(Self(
            keys.iter().map(|key| Sha256::digest(key).into()).collect(),
        ))
    }

    /// Whose key the request has. `None` if the service needs none.
    pub fn check(&self, authorization: Option<&HeaderValue>) -> Result<Option<Owner>, Denial> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let bearer = authorization.and_then(|value| value.to_str().ok()?.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let (_, given) = bearer.ok_or(Denial::NoKey)?;
        let given: Digest = Sha256::digest(given.trim()).into();
        let matches = self.0.iter().map(|key| key.ct_eq(&given));
        let is_known = matches.fold(Choice::from(0), |any, this| any | this);
        if !bool::from(is_known) {
            return Err(Denial::WrongKey);
        }
        let hex = given.iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Some(Owner(hex)))
    }
}

impl From<Denial> for Problem {
    fn from(denial: Denial) -> Self {
        let detail = match denial {
            Denial::NoKey => "this service needs a key; send the header Authorization: Bearer KEY",
            Denial::WrongKey => "the key is not one of this service's",
        };
        Self::new(Code::Unauthorized, detail)
    }
}
