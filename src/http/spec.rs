//! The OpenAPI document: what the routes declare, and what all game routes have in common.

use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{ContentBuilder, Ref, ResponseBuilder, Server};
use utoipa_axum::router::OpenApiRouter;

use super::problem::{self, Code, Problem};
use super::routes;

const KEY: &str = "api_key";

/// What any game route may answer in place of 200.
const REFUSALS: [(Code, &str, &str); 7] = [
    (Code::UnreadableBody, "The body cannot be read.", "the body is empty; send a JSON object"),
    (Code::Unauthorized, "The service needs an API key.", "the key is not one of this service's"),
    (Code::BodyTimeout, "The body came too slowly.", "the body did not arrive within 20 s; check Content-Length"),
    (Code::BodyTooLarge, "The body is too large.", "the body has 300000 bytes, but may have 262144 at most"),
    (Code::InvalidValue, "The body makes no valid request.", "time_limit_ms is 0, but must be from 1 to 60000"),
    (Code::Internal, "A fault in the service.", "a fault in the service; please report it"),
    (Code::Overloaded, "Overloaded; `Retry-After` says when to try again.", "every solver is busy"),
];

#[derive(OpenApi)]
#[openapi(
    info(
        title = "puzzled",
        description = "Solves and checks puzzle game boards.\n\n\
            Routes have no version prefix: a release only adds routes, fields and codes. A JSON body is read \
            whatever its `Content-Type`. Names ignore case, `null` means the default, and an unknown field is \
            refused. A cell is `[row, column]`, from 0 at the top left. Apart from `stats`, the same request gives \
            the same answer unless it timed out. Every answer carries `X-Request-Id`.",
    ),
    components(schemas(Problem))
)]
struct Preamble;

/// The OpenAPI document, for a service whose links begin with `base_path`.
pub fn openapi_json(base_path: &str) -> String {
    let mut games = routes::games().into_openapi();
    for operation in games.paths.paths.values_mut().filter_map(|path| path.post.as_mut()) {
        operation.security = Some(vec![SecurityRequirement::default(), SecurityRequirement::new(KEY, [""; 0])]);
        for (code, description, detail) in REFUSALS {
            let example = serde_json::to_value(Problem::new(code, detail)).ok();
            let content = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).example(example);
            let response =
                ResponseBuilder::new().description(description).content(problem::MEDIA_TYPE, content.build());
            operation.responses.responses.insert(code.status().as_str().to_owned(), response.into());
        }
    }
    let mut spec = OpenApiRouter::with_openapi(Preamble::openapi()).merge(routes::status::routes()).into_openapi();
    spec.merge(games);
    spec.info.contact = None;
    spec.servers = Some(vec![Server::new(if base_path.is_empty() { "/" } else { base_path })]);
    spec.components
        .get_or_insert_default()
        .add_security_scheme(KEY, SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    spec.to_pretty_json().expect("the document is plain data")
}
