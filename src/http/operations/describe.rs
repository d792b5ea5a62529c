//! The games' routes as the OpenAPI document describes them.

use puzzled_core::operations::{
    Components, Detect, Format, Game, Job, LARGEST_REQUEST, Operation, Schemas, Search,
    format_parameter,
};
use serde_json::{Value, json};
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::{self, OperationBuilder, Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::schema::{
    ArrayBuilder, KnownFormat, ObjectBuilder, OneOfBuilder, SchemaFormat, Type,
};
use utoipa::openapi::{Content, ContentBuilder, Ref, Required, ResponseBuilder};
use utoipa::{IntoParams, IntoResponses, PartialSchema};

use super::batch::{LARGEST_BATCH, MOST_REQUESTS};
use crate::http::browser::NDJSON;
use crate::http::jobs::{LONGEST_KEY, SubmitQuery};
use crate::http::refusals::{BodyRefusals, NoSuchJob};

const JSON: &str = "application/json";

/// A route's description so far, and the schemas that it refers to.
pub struct Description {
    route: OperationBuilder,
    components: Components,
}

impl Description {
    /// For a route that answers only in the `fixed` format, if there is one.
    fn new(operation: &Operation, fixed: Option<Format>) -> Self {
        let mut summary = operation.summary.to_owned();
        let mut description = operation.description.to_owned();
        if let Some(format) = fixed {
            let name = format.name();
            summary += &format!(", as {}", name.to_uppercase());
            description = format!(
                "The same as `{}?format={name}`, for generated clients.",
                operation.verb
            );
        }
        Self::titled(summary, description)
    }

    fn titled(summary: String, description: String) -> Self {
        let route = OperationBuilder::new()
            .summary(Some(summary))
            .description(Some(description));
        Self {
            route,
            components: Vec::new(),
        }
    }

    /// A reference to a schema, which the document then includes.
    fn refer_to(&mut self, schemas: Schemas) -> Ref {
        let reference = schemas.reference();
        self.components.extend(schemas.components);
        reference
    }

    fn with(
        self,
        parameters: Vec<Parameter>,
        body: RequestBodyBuilder,
        success: ResponseBuilder,
    ) -> Self {
        let body = body.required(Some(Required::True)).build();
        let route = self
            .route
            .parameters(Some(parameters).filter(|all| !all.is_empty()))
            .request_body(Some(body))
            .response("200", success);
        Self { route, ..self }.and::<BodyRefusals>()
    }

    fn and<R: IntoResponses>(mut self) -> Self {
        for (status, response) in R::responses() {
            self.route = self.route.response(status, response);
        }
        self
    }

    /// Names the route, whose path has `ending` after its verb.
    pub fn finish(
        self,
        game: &Game,
        operation: &Operation,
        ending: &str,
    ) -> (path::Operation, Components) {
        let ending = ending.replace(['.', '/'], "_");
        let id = format!("{}_{}{ending}", game.identifier, operation.verb);
        let route = self.route.tag(game.title).operation_id(Some(id));
        (route.build(), self.components)
    }
}

pub fn search(operation: &Operation, search: &Search, fixed: Option<Format>) -> Description {
    let mut description = Description::new(operation, fixed);
    let request = description.refer_to((search.request_schemas)());
    let answer = description.refer_to((search.answer_schemas)());

    let mut parameters = choice_of_format(search.formats, search.formats_help, fixed);
    parameters.extend(search.query_field_parameters());
    parameters.extend(search.level_parameter());
    let mut body = RequestBodyBuilder::new().content(JSON, with_examples(request, operation));
    if let Some(form) = search.file_form {
        let name = form.name;
        let note = format!("JSON, or else {name} as it is (`curl --data-binary @FILE`).");
        body = body
            .description(Some(note))
            .content("text/plain", text(form.example));
    }
    let success = answer_in(search.formats, fixed, answer);
    description.with(parameters, body, success)
}

pub fn batch(operation: &Operation, search: &Search) -> Description {
    let mut description = Description::titled(
        format!("{}, in a batch", operation.summary),
        format!(
            "Takes up to {MOST_REQUESTS} requests in {} MiB, one to a line or as a JSON array. \
             Each request's time limit counts from its own start.",
            LARGEST_BATCH >> 20
        ),
    );
    let request = description.refer_to((search.request_schemas)());
    let examples: Vec<Value> = examples(operation).map(|(_, request)| request).collect();
    let lines: String = examples.iter().map(|one| format!("{one}\n")).collect();
    let array = ArrayBuilder::new()
        .items(request)
        .max_items(Some(MOST_REQUESTS));
    let array = ContentBuilder::new()
        .schema(Some(array))
        .example(Some(examples.into()));
    let body = RequestBodyBuilder::new()
        .content(JSON, array.build())
        .content(NDJSON, text(&lines));
    let success = ResponseBuilder::new()
        .description("A line for each request, in order: its answer, or its problem document.")
        .content(NDJSON, text("{…}\n{…}\n"));
    description.with(search.query_field_parameters(), body, success)
}

pub fn detect(operation: &Operation, detect: &Detect, fixed: Option<Format>) -> Description {
    let mut description = Description::new(operation, fixed);
    let answer = description.refer_to((detect.answer_schemas)());

    let mut parameters = Detect::parameters();
    parameters.extend(choice_of_format(
        Detect::FORMATS,
        Detect::FORMATS_HELP,
        fixed,
    ));
    let file = || {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)))
    };
    let request_help = format!(
        "JSON of up to {} KiB, with any fields of `{}` except `board`. It implies `solve`.",
        LARGEST_REQUEST >> 10,
        (detect.solve_schemas)().name
    );
    let request = ObjectBuilder::new()
        .schema_type(Type::String)
        .description(Some(request_help))
        .examples([r#"{"time_limit_ms": 1000}"#]);
    let form = ObjectBuilder::new()
        .property("file", file())
        .property(Detect::REQUEST, request)
        .required("file");
    let body = RequestBodyBuilder::new()
        .description(Some(
            "A PNG, JPEG, WebP, GIF or BMP file of up to 20 MiB and 25 million pixels, \
             whatever its `Content-Type`.",
        ))
        .content("application/octet-stream", Content::new(Some(file())))
        .content("multipart/form-data", Content::new(Some(form)));
    let success = answer_in(Detect::FORMATS, fixed, answer);
    description.with(parameters, body, success)
}

pub fn submission(operation: &Operation, job: &Job) -> Description {
    let mut description = Description::new(operation, None);
    let request = description.refer_to((job.request_schemas)());

    let mut parameters = SubmitQuery::into_params(|| Some(ParameterIn::Query));
    parameters.push(idempotency_key());
    let body = RequestBodyBuilder::new()
        .description(Some(format!("The wishes, as {}.", job.notation)))
        .content(JSON, with_examples(request, operation));
    let job = Ref::from_schema_name("Job");
    let job_or_result = OneOfBuilder::new()
        .item(job.clone())
        .item(Ref::from_schema_name("JobResult"));
    let finished = ResponseBuilder::new()
        .description("With `wait`: the finished job, or with `format` its result.")
        .content(JSON, Content::new(Some(job_or_result)))
        .content("text/plain", Content::new(Some(String::schema())))
        .content("image/svg+xml", Content::new(Some(String::schema())));
    let accepted = ResponseBuilder::new()
        .description("The job, which is stored. `Location` is its address.")
        .content(JSON, Content::new(Some(job)));
    description.route = description.route.response("202", accepted);
    description
        .with(parameters, body, finished)
        .and::<NoSuchJob>()
}

fn idempotency_key() -> Parameter {
    let key = ObjectBuilder::new()
        .schema_type(Type::String)
        .min_length(Some(1))
        .max_length(Some(LONGEST_KEY));
    ParameterBuilder::new()
        .name("Idempotency-Key")
        .parameter_in(ParameterIn::Header)
        .description(Some(
            "A repeated key gives the same job. With another body it is refused.",
        ))
        .schema(Some(key))
        .build()
}

fn choice_of_format(formats: &[Format], help: &str, fixed: Option<Format>) -> Vec<Parameter> {
    match fixed {
        Some(_) => Vec::new(),
        None => vec![format_parameter(formats, help)],
    }
}

fn answer_in(formats: &[Format], fixed: Option<Format>, answer: Ref) -> ResponseBuilder {
    let mut response = ResponseBuilder::new().description("The answer.");
    for &format in formats {
        let content = match format {
            _ if fixed.is_some_and(|fixed| fixed != format) => continue,
            Format::Json => Content::new(Some(answer.clone())),
            Format::Svg | Format::Strip => text("<svg>…</svg>"),
            _ => Content::new(Some(String::schema())),
        };
        response = response.content(format.media_type(), content);
    }
    response
}

fn examples(operation: &Operation) -> impl Iterator<Item = (&'static str, Value)> {
    let parse = |json: &str| json.parse().expect("an example is JSON");
    let examples = operation.examples.iter();
    examples.map(move |&(title, json)| (title, parse(json)))
}

fn with_examples(request: Ref, operation: &Operation) -> Content {
    let examples = examples(operation)
        .map(|(title, request)| (title, ExampleBuilder::new().value(Some(request))));
    ContentBuilder::new()
        .schema(Some(request))
        .examples_from_iter(examples)
        .build()
}

fn text(example: &str) -> Content {
    ContentBuilder::new()
        .schema(Some(String::schema()))
        .example(Some(json!(example)))
        .build()
}
