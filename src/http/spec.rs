//! The OpenAPI document: what the routes declare, and what all guarded routes have in common.

use std::sync::OnceLock;

use axum::body::Bytes;
use clap::ValueEnum;
use serde::Deserialize;
use utoipa::openapi::Server;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::{IntoResponses, OpenApi, ToSchema};

use super::problem::Problem;
use super::refusals::CommonRefusals;
use super::routes;
use super::simple_spec::simplify;

const KEY: &str = "api_key";

#[derive(OpenApi)]
#[openapi(
    info(
        title = "puzzled",
        description = "Solves, checks and generates puzzle game boards.\n\n\
            Routes have no version prefix: a release only adds routes, fields and codes. A JSON \
            body is read whatever its `Content-Type`. Names ignore case, `null` means the default, \
            and an unknown field is refused. A cell is `[row, column]`, from 0 at the top left. \
            Apart from `stats`, the same request gives the same answer unless it timed out. Every \
            answer carries `X-Request-Id`.",
    ),
    components(schemas(Problem))
)]
struct Preamble;

/// How the OpenAPI document describes the routes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flavor {
    /// Every form that a field can take, as OpenAPI 3.1.
    #[default]
    Full,
    /// One type for each field, as OpenAPI 3.0, for generators of Kotlin, Swift and Dart.
    Simple,
}

impl Flavor {
    /// The document in this flavor, for a service whose links begin with `base_path`.
    pub fn document(self, base_path: &str) -> String {
        let full = openapi_json(base_path);
        match self {
            Self::Full => full,
            Self::Simple => {
                let full = full.parse().expect("the document is JSON");
                format!("{:#}", simplify(full))
            }
        }
    }
}

/// A service's documents, each written when it is first asked for.
pub struct Documents {
    base_path: String,
    full: OnceLock<Bytes>,
    simple: OnceLock<Bytes>,
}

impl Documents {
    pub fn new(base_path: &str) -> Self {
        Self {
            base_path: base_path.to_owned(),
            full: OnceLock::new(),
            simple: OnceLock::new(),
        }
    }

    pub fn get(&self, flavor: Flavor) -> Bytes {
        let kept = match flavor {
            Flavor::Full => &self.full,
            Flavor::Simple => &self.simple,
        };
        let write = || (flavor.document(&self.base_path) + "\n").into();
        kept.get_or_init(write).clone()
    }
}

/// The OpenAPI document, for a service whose links begin with `base_path`.
pub fn openapi_json(base_path: &str) -> String {
    let mut guarded = routes::guarded().into_openapi();
    for item in guarded.paths.paths.values_mut() {
        let operations = [&mut item.get, &mut item.post, &mut item.delete];
        operations.into_iter().flatten().for_each(describe_guard);
    }
    let mut spec = Preamble::openapi();
    spec.merge(routes::status::routes().into_openapi());
    spec.merge(guarded);
    spec.info.contact = None;
    let server = if base_path.is_empty() { "/" } else { base_path };
    spec.servers = Some(vec![Server::new(server)]);
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    let components = spec.components.get_or_insert_default();
    components.add_security_scheme(KEY, bearer);
    spec.to_pretty_json().expect("the document is plain data")
}

fn describe_guard(operation: &mut Operation) {
    let without_key = SecurityRequirement::default();
    let with_key = SecurityRequirement::new(KEY, [""; 0]);
    operation.security = Some(vec![without_key, with_key]);
    let responses = &mut operation.responses.responses;
    responses.extend(CommonRefusals::responses());
}
