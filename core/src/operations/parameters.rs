//! Describes the options beside a request, which are a URL's query and a command's flags alike.

use serde_json::{Value, json};
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::{KnownFormat, ObjectBuilder, SchemaFormat, Type};
use utoipa::openapi::{RefOr, Schema};

use super::format::Format;
use super::search::Search;

/// The `format` option.
pub fn format_parameter(formats: &[Format], help: &str) -> Parameter {
    let names = ObjectBuilder::new()
        .schema_type(Type::String)
        .enum_values(Some(formats.iter().map(|format| format.name())));
    option("format", help, names.into())
        .example(Some(json!(Format::Json.name())))
        .build()
}

impl Search {
    /// The `level` option, if the request can be a file.
    pub fn level_parameter(&self) -> Option<Parameter> {
        let help = "Which level to take from a file that holds several, by the number in its \
            heading.";
        let number = ObjectBuilder::new()
            .schema_type(Type::Integer)
            .format(Some(SchemaFormat::KnownFormat(KnownFormat::Int64)))
            .minimum(Some(1));
        self.file_form
            .map(|_| option("level", help, number.into()).build())
    }

    /// The request's fields that a URL's query can give too.
    pub fn query_field_parameters(&self) -> Vec<Parameter> {
        let request = (self.request_schemas)();
        let describe = |name: &&str| {
            let Some(RefOr::T(Schema::Object(field))) = request.field(name) else {
                unreachable!("{name} is a number or a switch in the request");
            };
            let is_switch = field.default.as_ref().is_some_and(Value::is_boolean);
            let mut scalar = ObjectBuilder::new()
                .schema_type(if is_switch {
                    Type::Boolean
                } else {
                    Type::Integer
                })
                .format(field.format.clone())
                .build();
            scalar.minimum = field.minimum.clone();
            scalar.maximum = field.maximum.clone();
            let help = "As in the body, for use with a raw file.";
            option(name, help, scalar.into()).build()
        };
        let names = self.file_form.map_or(&[][..], |form| form.query_fields);
        names.iter().map(describe).collect()
    }
}

fn option(name: &str, help: &str, schema: RefOr<Schema>) -> ParameterBuilder {
    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Query)
        .description(Some(help))
        .schema(Some(schema))
}
