//! The games' commands, made from the list of operations and from the schemas of their requests.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};
use puzzled_core::input::decode;
use puzzled_core::operations::{
    Detect, GAMES, Game, ITEMS_PER_SHEET, Job, LARGEST_REQUEST, Operation, Schemas, Work,
    format_parameter,
};
use serde_json::{Value, json};
use utoipa::openapi::path::Parameter;

use super::arguments::{BATCH, FIELD, INPUTS, OPTION, THREADS};
use super::defaults::ignore_empty_variable;
use super::input::Input;
use super::shape::{Shape, referenced};

const VALUES_HELP: &str = "\
A flag overrides the input's field, and its value may also be JSON or @FILE. Flags that make a \
whole request are answered alone, unless the INPUT - asks for standard input too.";

const SOLVE_HELP: &str = "\
A field of the request implies --solve. Its flag overrides the file of --request, and its value \
may also be JSON or @FILE.";

/// A command for each game. Its verbs are built only when it is chosen, to start quickly.
pub fn games() -> impl Iterator<Item = Command> {
    GAMES.iter().map(|game| {
        let verbs: Vec<&str> = game.operations.iter().map(|op| op.verb).collect();
        Command::new(game.name)
            .about(format!("{}: {}", game.title, verbs.join(", ")))
            .subcommand_required(true)
            .arg_required_else_help(true)
            .defer(add_verbs)
    })
}

fn add_verbs(command: Command) -> Command {
    let game = GAMES.iter().find(|game| game.name == command.get_name());
    let game = game.expect("the command was named after a game");
    let operations = game.operations.iter();
    let examples: Vec<String> = operations.clone().map(|op| example(game, op)).collect();
    command
        .subcommands(operations.map(|operation| verb(game, operation)))
        .after_help(format!("Examples:\n{}", examples.join("\n")))
}

fn example(game: &Game, operation: &Operation) -> String {
    let arguments = operation.command_example;
    format!("  puzzled {} {} {arguments}", game.name, operation.verb)
}

fn verb(game: &Game, operation: &Operation) -> Command {
    let command = Command::new(operation.verb)
        .about(operation.summary)
        .long_about(format!("{}. {}", operation.summary, operation.description))
        .arg(ignore_empty_variable(threads()));
    let example = format!("Example:\n{}", example(game, operation));
    match &operation.work {
        Work::Search(search) => {
            let file = search.file_form.map(|form| format!(", or {}", form.name));
            let format = format_parameter(search.formats, search.formats_help);
            command
                .arg(inputs(&format!("JSON{}", file.unwrap_or_default())))
                .arg(option(format))
                .args(search.level_parameter().map(option))
                .arg(batch())
                .args(fields(&(search.request_schemas)()))
                .after_help(format!("{VALUES_HELP}\n\n{example}"))
        }
        Work::Detect(detect) => {
            let format = format_parameter(Detect::FORMATS, Detect::FORMATS_HELP);
            command
                .arg(inputs("a PNG, JPEG, WebP, GIF or BMP picture"))
                .arg(option(format))
                .args(Detect::parameters().into_iter().map(option))
                .arg(request_file())
                .args(solve_fields(detect))
                .after_help(format!("{SOLVE_HELP}\n\n{example}"))
        }
        Work::Job(job) => {
            let page_help =
                format!("The page of a contact sheet, which shows {ITEMS_PER_SHEET} items.");
            let page = flag(OPTION, "page", Shape::Number).help(page_help);
            command
                .arg(inputs(job.notation))
                .arg(option(format_parameter(Job::FORMATS, job.formats_help())))
                .args(job.has_pages().then_some(page))
                .args(fields(&(job.request_schemas)()))
                .after_help(format!("{VALUES_HELP}\n\n{example}"))
        }
    }
}

fn inputs(kinds: &str) -> Arg {
    Arg::new(INPUTS)
        .value_name("INPUT")
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
        .help(format!("A file that holds {kinds}; - is standard input"))
}

fn threads() -> Arg {
    Arg::new(THREADS)
        .long(THREADS)
        .env("PUZZLED_THREADS")
        .value_name("N")
        .value_parser(value_parser!(u16).range(1..=1024))
        .help("Solver threads [default: the cores that the process may use]")
}

fn batch() -> Arg {
    Arg::new(BATCH)
        .long(BATCH)
        .action(ArgAction::SetTrue)
        .help("Read a request from each line, and print an answer to a line, in order")
}

fn request_file() -> Arg {
    Arg::new(format!("{OPTION}{}", Detect::REQUEST))
        .long(Detect::REQUEST)
        .value_name("FILE")
        .value_parser(StringValueParser::new().map(Value::String))
        .value_hint(ValueHint::FilePath)
        .help("A file that holds the solve's fields as JSON, without the board")
}

/// The picture gives the board, and the time limit has a flag already, as an option.
fn solve_fields(detect: &Detect) -> Vec<Arg> {
    let mut flags = fields(&(detect.solve_schemas)());
    flags.retain(|flag| !matches!(flag.get_long(), Some("board" | "time-limit-ms")));
    flags
}

/// The flag for an option of the route's query.
fn option(parameter: Parameter) -> Arg {
    let schema = json!(parameter.schema);
    let help = parameter.description.unwrap_or_default();
    flag(OPTION, &parameter.name, Shape::of(&schema, &Value::Null)).help(help_text(&help, &schema))
}

/// A flag for each of the request's fields.
fn fields(request: &Schemas) -> Vec<Arg> {
    let components = request.components.iter();
    let components: Value = components.map(|(name, all)| (name, json!(all))).collect();
    let fields = components[&request.name]["properties"].as_object();
    let field = |(name, schema): (&String, &Value)| {
        let description = description(schema, &components).unwrap_or_default();
        flag(FIELD, name, Shape::of(schema, &components))
            .help(help_text(description, schema))
            .help_heading("Fields of the request")
    };
    fields.into_iter().flatten().map(field).collect()
}

/// The field's own description, or else that of its type.
fn description<'a>(schema: &'a Value, components: &'a Value) -> Option<&'a str> {
    let forms = schema["oneOf"].as_array().into_iter().flatten();
    let mut inner = forms.chain(referenced(schema, components));
    let own = schema["description"].as_str();
    own.or_else(|| inner.find_map(|form| description(form, components)))
}

fn help_text(description: &str, schema: &Value) -> String {
    let text = description.replace('\n', " ");
    match &schema["default"] {
        Value::Null | Value::Bool(false) => text,
        Value::String(default) if default.is_empty() => text,
        default => format!("{text} [default: {default}]"),
    }
}

fn flag(kind: &str, name: &str, shape: Shape) -> Arg {
    let flag = Arg::new(format!("{kind}{name}"))
        .long(name.replace('_', "-"))
        .aliases(name.contains('_').then(|| name.to_owned()))
        .value_name(shape.placeholder())
        .allow_negative_numbers(true);
    match shape {
        // The = keeps `--skyfall FILE` from taking the file as its value.
        Shape::Boolean => flag
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        _ => flag,
    }
    .value_parser(FlagParser(shape))
}

/// Gives a flag's value as JSON.
#[derive(Clone)]
struct FlagParser(Shape);

impl TypedValueParser for FlagParser {
    type Value = Value;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Value, clap::Error> {
        let shape = self.0.clone();
        let read = move |text: String| match text.strip_prefix('@') {
            Some(path) => {
                let bytes = Input::named(path.as_ref()).read(LARGEST_REQUEST);
                shape.read(&decode(&bytes.map_err(|refusal| refusal.detail)?))
            }
            None => shape.read(&text),
        };
        let parser = StringValueParser::new().try_map(read);
        parser.parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let Shape::Choice(names) = &self.0 else {
            return None;
        };
        Some(Box::new(names.iter().map(PossibleValue::new)))
    }
}
