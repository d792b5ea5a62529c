//! The hashes in a job database keep their values.
//!
//! If the digest of an API key changed, its jobs would be out of reach. If a fingerprint changed, a
//! half-done job could repeat a level. These tests hold whichever items a seed makes. The
//! migrations' checksums need no test of their own: with another, no database here would open.
//! Lazor's fingerprints are tested beside their code, since its generator does not make every level
//! that the released one did.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use puzzled_core::budget::Budget;
use puzzled_core::games::{cards, g2048, sigmar};
use puzzled_core::input::from_value;
use puzzled_core::production::{Item, Producer, Run};
use serde_json::{Value, json};

use super::database::{Database, items};
use super::service::Service;

on_both_databases!(
    a_job_belongs_to_the_sha256_of_its_key,
    card_levels_keep_their_fingerprints,
    a_deals_fingerprint_is_the_hash_of_its_board,
    a_games_fingerprint_is_its_number,
);

/// What `printf released-key | sha256sum` prints.
const OWNER: &str = "fb4e5fd3f2143a9437aa3cd29d9dad27817a93540aeb3fe7b651a2b91c2c9b8c";
/// No released job has it, so no test passes only because a generator is unchanged.
const OTHER_SEED: u64 = 99;

async fn a_job_belongs_to_the_sha256_of_its_key(database: Database) {
    let service = Service::start(&database);
    service.submit("lazor.generate", &json!({}), "new").await;
    let select = sqlx::query_scalar("SELECT owner FROM jobs");
    let owners: Vec<String> = select.fetch_all(&database.pool).await.unwrap();
    assert_eq!(owners, vec![OWNER; database.jobs.len() + 1]);
}

async fn card_levels_keep_their_fingerprints(database: Database) {
    for name in ["cards-succeeded", "cards-failed", "census-half-done"] {
        let job = database.job(name);
        let mut request: cards::GenerateRequest = from_value(job.request.clone()).unwrap();
        request.count = Some(10_000);
        let stored = database.fingerprints(job).await;
        assert_all_come_up(&request.validate().unwrap(), stored);
    }
}

/// There are too many deals for one to come up twice, so the hash is written out here, and both
/// releases are held to it.
async fn a_deals_fingerprint_is_the_hash_of_its_board(database: Database) {
    let job = database.job("sigmar-half-done");
    let expected: Vec<u64> = items(&job.result).iter().map(hash_of_board).collect();
    assert_eq!(database.fingerprints(job).await, expected);

    let request: sigmar::GenerateRequest = from_value(json!({})).unwrap();
    let deal = &made_by(&request.validate().unwrap()).next().unwrap();
    assert_eq!(deal.fingerprint, hash_of_board(&deal.json.parse().unwrap()));
}

async fn a_games_fingerprint_is_its_number(database: Database) {
    let job = database.job("2048-succeeded");
    assert_eq!(database.fingerprints(job).await, [0, 1]);

    let request: g2048::PlayRequest = from_value(job.request.clone()).unwrap();
    let producer = request.validate().unwrap();
    let fingerprints = made_by(&producer).map(|game| game.fingerprint);
    assert_eq!(Vec::from_iter(fingerprints), [0, 1]);
}

/// For a request that allows so few levels that the generator meets each of them sooner or later.
#[track_caller]
fn assert_all_come_up(generator: &dyn Producer, stored: Vec<u64>) {
    let mut missing: HashSet<u64> = stored.into_iter().collect();
    assert!(!missing.is_empty());
    for level in made_by(generator) {
        missing.remove(&level.fingerprint);
        if missing.is_empty() {
            return;
        }
    }
    panic!("no level has the released fingerprints {missing:x?}");
}

/// The producer's items, made as they are needed.
fn made_by(producer: &dyn Producer) -> impl Iterator<Item = Item> {
    let mut run = Run::new(OTHER_SEED);
    let mut has_ended = false;
    let turns = std::iter::from_fn(move || {
        if has_ended {
            return None;
        }
        let pause_at = Instant::now() + Duration::from_millis(20);
        let turn = run.take_turn(producer, 1, pause_at, &Budget::unlimited());
        has_ended = turn.end.is_some();
        Some(turn.items)
    });
    turns.flatten()
}

fn hash_of_board(deal: &Value) -> u64 {
    let mut hash: u64 = 1;
    for letter in deal["board"].as_str().unwrap().bytes() {
        let left = u128::from(hash ^ 0xA076_1D64_78BD_642F);
        let right = u128::from(u64::from(letter) ^ 0xE703_7ED1_A0B4_28DB);
        let product = left * right;
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash
}
