//! The OpenAPI document: what the routes declare, and what all game routes have in common.

use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::schema::{KnownFormat, ObjectBuilder, OneOfBuilder, SchemaFormat, Type};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Content, ContentBuilder, Ref, Required, ResponseBuilder, Server};
use utoipa::{OpenApi, PartialSchema};
use utoipa_axum::router::OpenApiRouter;

use super::problem::{self, Code, Problem};
use super::routes;

const KEY: &str = "api_key";

/// A code, what it means, and an example of its detail.
type Refusal = (Code, &'static str, &'static str);

const REFUSALS: [Refusal; 5] = [
    (
        Code::RateLimited,
        "Too many requests. `Retry-After` says when to try again.",
        "this service limits your requests to 60 a minute",
    ),
    (
        Code::Unauthorized,
        "The service needs an API key.",
        "the key is not one of this service's",
    ),
    (
        Code::InvalidValue,
        "The request is not valid, or its job failed.",
        "time_limit_ms is 0, but must be from 1 to 60000",
    ),
    (
        Code::Internal,
        "A fault in the service.",
        "a fault in the service; please report it",
    ),
    (
        Code::Overloaded,
        "Overloaded, or the job database is away. `Retry-After` says when to try again.",
        "every solver is busy",
    ),
];
const BODY_REFUSALS: [Refusal; 3] = [
    (
        Code::UnreadableBody,
        "The body cannot be read.",
        "the body is empty; send a JSON object",
    ),
    (
        Code::BodyTimeout,
        "The body came too slowly.",
        "the body did not arrive within 20 s; check Content-Length",
    ),
    (
        Code::BodyTooLarge,
        "The body is too large.",
        "the body has 300000 bytes, but may have 262144 at most",
    ),
];
const NO_SUCH_JOB: Refusal = (
    Code::NotFound,
    "The job is gone, or another key's.",
    "there is no job 5f0c",
);

#[derive(OpenApi)]
#[openapi(
    info(
        title = "puzzled",
        description = "Solves, checks and generates puzzle game boards.\n\n\
            Routes have no version prefix: a release only adds routes, fields and codes. A JSON body is read \
            whatever its `Content-Type`. Names ignore case, `null` means the default, and an unknown field is \
            refused. A cell is `[row, column]`, from 0 at the top left. Apart from `stats`, the same request gives \
            the same answer unless it timed out. Every answer carries `X-Request-Id`.",
    ),
    components(schemas(Problem, puzzled_core::games::cards::Card))
)]
struct Preamble;

/// The OpenAPI document, for a service whose links begin with `base_path`.
pub fn openapi_json(base_path: &str) -> String {
    let mut games = routes::games().into_openapi();
    for (path, item) in &mut games.paths.paths {
        for operation in [&mut item.get, &mut item.post, &mut item.delete]
            .into_iter()
            .flatten()
        {
            // A route that makes a job declares no answers of its own.
            let makes_job = operation.responses.responses.is_empty();
            if makes_job {
                describe_submission(operation);
            }
            if path.ends_with("/detect") {
                describe_upload(operation);
            }
            describe_refusals(operation, makes_job || path.contains("{id}"));
        }
    }
    let mut spec = OpenApiRouter::with_openapi(Preamble::openapi())
        .merge(routes::status::routes())
        .into_openapi();
    spec.merge(games);
    spec.info.contact = None;
    spec.servers = Some(vec![Server::new(if base_path.is_empty() {
        "/"
    } else {
        base_path
    })]);
    spec.components
        .get_or_insert_default()
        .add_security_scheme(KEY, SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    spec.to_pretty_json().expect("the document is plain data")
}

fn describe_refusals(operation: &mut Operation, has_job: bool) {
    operation.security = Some(vec![
        SecurityRequirement::default(),
        SecurityRequirement::new(KEY, [""; 0]),
    ]);
    let for_body = BODY_REFUSALS
        .into_iter()
        .filter(|_| operation.request_body.is_some());
    for (code, description, detail) in REFUSALS
        .into_iter()
        .chain(for_body)
        .chain(has_job.then_some(NO_SUCH_JOB))
    {
        let example = serde_json::to_value(Problem::new(code, detail)).ok();
        let content = ContentBuilder::new()
            .schema(Some(Ref::from_schema_name("Problem")))
            .example(example);
        let response = ResponseBuilder::new()
            .description(description)
            .content(problem::MEDIA_TYPE, content.build());
        operation
            .responses
            .responses
            .insert(code.status().as_str().to_owned(), response.into());
    }
}

fn describe_upload(operation: &mut Operation) {
    let file = || {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)))
    };
    let form = ObjectBuilder::new()
        .property("file", file())
        .required("file");
    let body = RequestBodyBuilder::new()
        .description(Some(
            "A PNG, JPEG or WebP file of up to 20 MiB and 25 million pixels, whatever its `Content-Type`.",
        ))
        .required(Some(Required::True))
        .content("application/octet-stream", Content::new(Some(file())))
        .content("multipart/form-data", Content::new(Some(form)));
    operation.request_body = Some(body.build().into());
}

fn describe_submission(operation: &mut Operation) {
    let key = ParameterBuilder::new()
        .name("Idempotency-Key")
        .parameter_in(ParameterIn::Header)
        .description(Some(
            "A repeated key gives the same job. With another body it is refused.",
        ))
        .schema(Some(
            ObjectBuilder::new()
                .schema_type(Type::String)
                .min_length(Some(1))
                .max_length(Some(255)),
        ));
    operation
        .parameters
        .get_or_insert_default()
        .push(key.build().into());
    let (job, text) = (Ref::from_schema_name("Job"), || {
        Content::new(Some(String::schema()))
    });
    let job_or_result = OneOfBuilder::new()
        .item(job.clone())
        .item(Ref::from_schema_name("JobResult"));
    let finished = ResponseBuilder::new()
        .description("With `wait`: the finished job, or with `format` its result.")
        .content("application/json", Content::new(Some(job_or_result)))
        .content("text/plain", text())
        .content("image/svg+xml", text());
    let accepted = ResponseBuilder::new()
        .description("The job, which is stored. `Location` is its address.")
        .content("application/json", Content::new(Some(job)));
    operation.responses.responses.extend([
        ("200".to_owned(), finished.into()),
        ("202".to_owned(), accepted.into()),
    ]);
}
