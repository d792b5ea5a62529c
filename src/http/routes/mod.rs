//! Which routes there are, and the answers to those that are not.

pub mod docs;
mod jobs;
pub mod playground;
pub mod status;

use std::sync::LazyLock;

use axum::http::{Method, Uri};
use utoipa_axum::router::OpenApiRouter;

use super::Shared;
use super::problem::{Code, Problem};
use puzzled_core::input::{nearest, shorten};

/// The routes that need a key, if the service has any.
pub fn guarded() -> OpenApiRouter<Shared> {
    super::operations::routes().merge(jobs::routes())
}

pub async fn not_found(uri: Uri) -> Problem {
    static KNOWN: LazyLock<Vec<String>> = LazyLock::new(|| {
        let spec = guarded().merge(status::routes()).into_openapi();
        spec.paths.paths.into_keys().collect()
    });
    let path = shorten(uri.path());
    let nearest = nearest(&path, KNOWN.iter().map(String::as_str)).unwrap_or("/");
    Problem::new(
        Code::NotFound,
        format!("there is no route {path}; the nearest is {nearest}, and /docs lists them all"),
    )
}

pub async fn wrong_method(method: Method, uri: Uri) -> Problem {
    let advice = if method == Method::GET {
        "use POST"
    } else {
        "the Allow header lists those it does"
    };
    let path = shorten(uri.path());
    let method = shorten(method.as_str());
    Problem::new(
        Code::MethodNotAllowed,
        format!("{path} does not take the method {method}; {advice}"),
    )
}
