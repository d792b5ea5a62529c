//! Jobs that succeeded, failed or were canceled read as they did.

use puzzled_core::operations::ITEMS_PER_SHEET;
use sha2::{Digest, Sha256};

use super::database::Database;
use super::service::Service;

on_both_databases!(
    every_kind_is_there_in_every_state,
    jobs_read_as_they_did,
    results_are_the_same_in_every_format,
    an_idempotency_key_still_finds_its_job,
);

/// The kinds whose contact sheets are drawn otherwise than they were.
const REDRAWN: [&str; 2] = ["cards.generate", "lazor.generate"];

async fn every_kind_is_there_in_every_state(database: Database) {
    for kind in [
        "cards.generate",
        "lazor.generate",
        "sigmar.generate",
        "2048.play",
    ] {
        for status in ["succeeded", "failed", "canceled"] {
            let mut jobs = database.finished_jobs();
            let is_there = jobs.any(|job| job.kind() == kind && job.entry["status"] == status);
            assert!(is_there, "{kind} {status}");
        }
        assert!(database.half_done_jobs().any(|job| job.kind() == kind));
    }
}

async fn jobs_read_as_they_did(database: Database) {
    let service = Service::start(&database);
    let list = service.get("/jobs").await;
    let entries = list["jobs"].as_array().unwrap();
    let listed_ids = entries.iter().map(|entry| &entry["id"]);
    let newest_first = database.jobs.iter().rev().map(|job| job.id());
    assert!(listed_ids.eq(newest_first));

    for job in database.finished_jobs() {
        assert!(entries.contains(&job.entry), "{}", job.name);
        let mut expected = job.entry.clone();
        expected["result"] = job.result.clone();
        assert_eq!(service.get(&job.path()).await, expected, "{}", job.name);
    }
}

async fn results_are_the_same_in_every_format(database: Database) {
    let service = Service::start(&database);
    for job in database.finished_jobs() {
        let path = |format| format!("{}/result?partial=true&format={format}", job.path());
        let json = service.get(&path("json")).await;
        assert_eq!(json, job.result, "{}", job.name);
        let text = service.get_text(&path("text")).await;
        assert_eq!(text, job.text, "{}", job.name);
        let svg = service.get_text(&path("svg")).await;
        if REDRAWN.contains(&job.kind()) {
            assert_shows_levels(&svg, &job.text);
        } else {
            assert_eq!(sha256(&svg), job.svg_sha256, "{}: {svg}", job.name);
        }
    }
}

/// The first page of a sheet has a caption for each heading of the level file.
fn assert_shows_levels(sheet: &str, file: &str) {
    let captions = file
        .lines()
        .filter_map(|line| line.strip_prefix("# Level "));
    let captions = Vec::from_iter(captions.take(ITEMS_PER_SHEET));
    assert_eq!(sheet.matches(" scale(").count(), captions.len());
    for caption in captions {
        assert!(sheet.contains(caption), "{caption}: {sheet}");
    }
}

async fn an_idempotency_key_still_finds_its_job(database: Database) {
    let service = Service::start(&database);
    for job in &database.jobs {
        let found = service.submit(job.kind(), &job.request, &job.name).await;
        assert_eq!(found["id"], job.id(), "{}", job.name);
    }
}

fn sha256(text: &str) -> String {
    let digest = Sha256::digest(text);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
