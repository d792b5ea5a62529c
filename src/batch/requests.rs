//! Cuts a stream into requests, which stand one to a line or in a JSON array.
//!
//! It finds only where each request ends. Reading a request is left to the thread that answers
//! it, so that reading is parallel too, and a faulty request gets the message that it gets alone.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use puzzled_core::operations::{Code, LARGEST_REQUEST, Refusal};

const BUFFER: usize = 64 << 10;

/// A request's text, or else the refusal of one that is too large to keep.
pub type RequestText = Result<Vec<u8>, Refusal>;

/// The requests in a stream. An error is a fault in the stream as a whole, and ends it.
pub struct Requests<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Start,
    Lines,
    InArray,
    AfterArray,
    Ended,
}

impl<R: Read> Requests<R> {
    pub fn new(input: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(input);
        Self {
            input: BufReader::with_capacity(BUFFER, text),
            state: State::Start,
        }
    }

    fn read_next(&mut self) -> io::Result<Option<RequestText>> {
        loop {
            match (self.state, self.skip_white_space()?) {
                (State::InArray, None) => {
                    return Err(io::Error::other(
                        "the array of requests lacks its closing ]",
                    ));
                }
                (_, None) | (State::Ended, _) => return Ok(None),
                (State::Start, Some(b'[')) => self.pass(State::InArray),
                (State::InArray, Some(b',')) => self.pass(State::InArray),
                (State::InArray, Some(b']')) => self.pass(State::AfterArray),
                (State::InArray, Some(_)) => {
                    let mut nesting = Nesting::default();
                    return self.read_until(|byte| nesting.ends_element(byte)).map(Some);
                }
                (State::AfterArray, Some(_)) => {
                    return Err(io::Error::other(
                        "there is more after the array of requests; give one array, or one \
                         request to a line",
                    ));
                }
                (State::Start | State::Lines, Some(_)) => {
                    if let Some(request) = self.read_line()? {
                        return Ok(Some(request));
                    }
                }
            }
        }
    }

    /// `None` for a comment, such as a level file has above each board.
    fn read_line(&mut self) -> io::Result<Option<RequestText>> {
        let line = self.read_until(|byte| matches!(byte, b'\n' | b'\r'))?;
        let text = line.as_deref().unwrap_or_default().trim_ascii();
        if text.starts_with(b"#") || text.starts_with(b"//") {
            return Ok(None);
        }
        if let Some(fault) = fault_in_first_line(text).filter(|_| self.state == State::Start) {
            return Err(io::Error::other(fault));
        }
        self.state = State::Lines;
        Ok(Some(line))
    }

    /// Steps over one byte of the array's own punctuation.
    fn pass(&mut self, next: State) {
        self.input.consume(1);
        self.state = next;
    }

    /// Gives the next byte, without taking it.
    fn skip_white_space(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.input.fill_buf()?.first() {
                Some(byte) if byte.is_ascii_whitespace() => self.input.consume(1),
                next => return Ok(next.copied()),
            }
        }
    }

    /// Takes the bytes before the first that `is_end`, and keeps them if they are few enough.
    fn read_until(&mut self, mut is_end: impl FnMut(u8) -> bool) -> io::Result<RequestText> {
        let mut text = Vec::new();
        loop {
            let available = self.input.fill_buf()?;
            let end = available.iter().position(|&byte| is_end(byte));
            let taken = end.unwrap_or(available.len());
            if text.len() <= LARGEST_REQUEST {
                text.extend_from_slice(&available[..taken]);
            }
            self.input.consume(taken);
            if end.is_some() || taken == 0 {
                break;
            }
        }
        if text.len() > LARGEST_REQUEST {
            return Ok(Err(Refusal::too_large("the request", LARGEST_REQUEST)));
        }
        Ok(Ok(text))
    }
}

impl<R: Read> Iterator for Requests<R> {
    type Item = Result<RequestText, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Ended {
            return None;
        }
        let next = self.read_next().map_err(|error| {
            self.state = State::Ended;
            Refusal::new(Code::UnreadableBody, error.to_string())
        });
        next.transpose()
    }
}

/// What shows that the stream as a whole is not one request to a line.
fn fault_in_first_line(line: &[u8]) -> Option<&'static str> {
    if line == b"{" {
        Some(
            "the first request spans several lines; give each on one line, as jq -c writes them, \
             or all in one JSON array",
        )
    } else if line.starts_with(b"```") {
        Some("the requests are inside a Markdown fence; give only what is between the ```")
    } else if line.contains(&0) {
        Some("the requests hold zero bytes, as UTF-16 without its mark does; save them as UTF-8")
    } else {
        None
    }
}

/// How deep a scan stands in one element of an array.
#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    after_backslash: bool,
}

impl Nesting {
    fn ends_element(&mut self, byte: u8) -> bool {
        match byte {
            _ if self.after_backslash => self.after_backslash = false,
            b'\\' if self.in_string => self.after_backslash = true,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => {}
            b',' | b']' if self.depth == 0 => return true,
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;
    use serde_json::{Value, json};

    use super::*;

    fn texts(input: &[u8]) -> Result<Vec<String>, Refusal> {
        let text = |request: RequestText| match request {
            Ok(bytes) => String::from_utf8(bytes).unwrap(),
            Err(refusal) => refusal.code.name(),
        };
        Requests::new(input).map(|next| next.map(text)).collect()
    }

    fn random_value(random: &mut Xoshiro256PlusPlus, depth: usize) -> Value {
        const TRICKY: [char; 9] = ['"', '\\', ',', '[', ']', '{', '}', '\n', 'é'];
        let length = random.random_range(0..4);
        match random.random_range(0..if depth == 0 { 2 } else { 4 }) {
            0 => json!(length),
            1 => {
                let letters = (0..length).map(|_| TRICKY[random.random_range(0..TRICKY.len())]);
                json!(letters.collect::<String>())
            }
            2 => (0..length)
                .map(|_| random_value(random, depth - 1))
                .collect(),
            _ => json!({"key]": random_value(random, depth - 1)}),
        }
    }

    #[test]
    fn an_array_is_cut_where_a_json_parser_cuts_it() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        // Enough to cross the buffer's end several times.
        let values: Vec<Value> = (0..30_000).map(|_| random_value(&mut random, 3)).collect();
        let array = json!(values);
        for text in [format!("{array}"), format!("{array:#}")] {
            let parts = texts(text.as_bytes()).unwrap();
            let parsed: Vec<Value> = parts.iter().map(|part| part.parse().unwrap()).collect();
            assert_eq!(parsed, values);
        }
    }

    #[test]
    fn lines_are_read_however_they_were_saved() {
        let utf16 = "\u{feff}{é}\r\n{b}\r\n".encode_utf16();
        let files = [
            b"{\xc3\xa9}\n{b}".to_vec(),
            "\u{feff}\r\n{é}\r\n \t\r\n{b}\r\n\r\n".into(),
            "{é}\r{b}\r".into(),
            "# one\n{é}\n  // two\n{b}\n#".into(),
            "# an array\n[{é},{b}]".into(),
            utf16.flat_map(u16::to_le_bytes).collect(),
        ];
        for file in files {
            assert_eq!(texts(&file).unwrap(), ["{é}", "{b}"]);
        }
    }

    #[test]
    fn a_request_that_is_too_large_costs_only_its_own_line() {
        let input = format!("a\n{}\nb", "x".repeat(LARGEST_REQUEST + 1));
        let found = texts(input.as_bytes()).unwrap();
        assert_eq!(found, ["a", "body_too_large", "b"]);
    }

    #[test]
    fn a_fault_in_the_whole_is_named() {
        let cases = [
            ("[{}, {}", "closing ]"),
            ("[{}] [{}]", "more after the array"),
            ("{\n  \"board\": 1\n}", "spans several lines"),
            ("```json\n{}\n```", "Markdown fence"),
            ("{\0}\0\n\0", "UTF-16"),
        ];
        for (input, cause) in cases {
            let refusal = texts(input.as_bytes()).unwrap_err();
            assert!(refusal.detail.contains(cause), "{input}: {refusal}");
        }
    }
}
