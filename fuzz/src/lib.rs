//! The inputs that the fuzz targets start from, which are made from the operations' examples.

use std::fs;
use std::path::Path;

use puzzled_core::operations;
use serde_json::Value;

/// Puts `seeds` into the corpus of `target`, which libFuzzer reads next.
pub fn sow(target: &str, seeds: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let corpora = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let corpus = corpora.join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (number, seed) in seeds.into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
}

/// Every operation's example requests.
pub fn examples() -> impl Iterator<Item = Value> {
    operations::all()
        .flat_map(|(_, operation)| operation.examples)
        .map(|(_, example)| example.parse().unwrap())
}
