use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use futures_util::future::join_all;
use tokio::sync::oneshot;

use super::*;

const MB: usize = 1 << 20;
const QUICK: Demand = Demand::quick(0);
const LONG: Demand = Demand::long(0).on_threads();

fn player() -> Party {
    Party::of(&"player")
}

fn stranger() -> Party {
    Party::of(&"stranger")
}

async fn run<T: Send + 'static>(
    compute: &Compute,
    demand: Demand,
    work: impl Fn(&Budget) -> T + Send + Sync + 'static,
) -> Result<T, Failure> {
    let ran = compute.run(player(), demand, Budget::unlimited(), work);
    ran.await.map(|(outcome, _)| outcome)
}

/// Works until the search is in the long lane, and says whether it got there.
fn outlast_allowance(budget: &Budget) -> bool {
    while !Priority::is_lowered() {
        if budget.is_spent() {
            return false;
        }
    }
    true
}

fn threads_of(budget: &Budget) -> usize {
    let mut scratch = Vec::<()>::new();
    budget.share_out(0..100, &mut scratch, |(), _| {}).unwrap();
    scratch.len()
}

#[tokio::test]
async fn a_panic_on_any_thread_fails_only_its_own_work() {
    let compute = Compute::new(2, 256, 1);
    for demand in [QUICK, LONG].repeat(5) {
        let work = |budget: &Budget| {
            budget.share_out(0..100, &mut Vec::<()>::new(), |(), task| {
                assert_ne!(task, 50)
            })
        };
        let crash = run(&compute, demand, work).await;
        assert!(matches!(crash, Err(Failure::Crashed(_))));
        assert_eq!(run(&compute, demand, |_| 7).await.unwrap(), 7);
    }
}

#[tokio::test]
async fn a_quick_search_borrows_only_idle_threads() {
    let compute = Compute::new(4, 256, 1);
    let lanes = &compute.lanes;
    let threads = async || run(&compute, QUICK.on_threads(), threads_of).await.unwrap();
    assert_eq!(threads().await, 4);
    let _other = lanes.quick_turns.try_take(stranger(), 1).unwrap();
    assert_eq!(threads().await, 2);
    for turns in [&lanes.long_turns, &lanes.batch_turns] {
        let _busy = turns.try_take(stranger(), 1).unwrap();
        assert_eq!(threads().await, 1);
    }
}

#[tokio::test]
async fn work_that_outlasts_its_allowance_moves_without_starting_over() {
    let compute = Compute::new(4, 256, 1);
    let lanes = Arc::clone(&compute.lanes);
    let starts = AtomicUsize::new(0);
    let work = move |budget: &Budget| {
        starts.fetch_add(1, Relaxed);
        let before = lanes.occupancy();
        assert!(outlast_allowance(budget));
        let is_polite = |(): &mut (), _| assert!(Priority::is_lowered());
        budget.share_out(0..999, &mut vec![], is_polite).unwrap();
        let after = lanes.occupancy();
        (before, after, starts.load(Relaxed), threads_of(budget))
    };
    let seen = run(&compute, QUICK.on_threads(), work).await.unwrap();
    assert_eq!(seen, ([(1, 0), (0, 0)], [(0, 0), (1, 0)], 1, 4));
}

#[tokio::test]
async fn time_spent_waiting_for_the_processor_is_no_work() {
    let compute = Compute::new(1, 256, 1);
    let work = |budget: &Budget| {
        std::thread::sleep(Duration::from_millis(200));
        (budget.is_spent(), Priority::is_lowered())
    };
    assert_eq!(run(&compute, QUICK, work).await.unwrap(), (false, false));
}

#[tokio::test]
async fn work_that_outgrows_its_trial_moves_at_once() {
    let compute = Compute::new(1, 256, 1);
    for (nodes, has_moved) in [(99, false), (100, true)] {
        let work = move |budget: &Budget| {
            budget.advance(nodes);
            (budget.is_spent(), Priority::is_lowered())
        };
        let demand = Demand::quick(100 * MB).after_trial(100, MB);
        let seen = run(&compute, demand, work).await.unwrap();
        assert_eq!(seen, (false, has_moved));
    }
}

#[tokio::test]
async fn a_full_long_lane_lets_small_work_go_on_and_large_work_start_over() {
    let compute = Compute::new(1, 256, 1);
    let widest = compute.lanes.long_seat(stranger(), Demand::long(192 * MB));
    let widest = widest.await.unwrap();
    let small = run(&compute, Demand::quick(MB), outlast_allowance);
    assert!(small.await.unwrap());

    let widest = std::sync::Mutex::new(Some(widest));
    let starts = AtomicUsize::new(0);
    let work = move |budget: &Budget| {
        let has_moved = outlast_allowance(budget);
        widest.lock().unwrap().take();
        (has_moved, starts.fetch_add(1, Relaxed) + 1)
    };
    let large = run(&compute, Demand::quick(40 * MB), work);
    assert_eq!(large.await.unwrap(), (true, 2));
}

#[tokio::test]
async fn a_full_long_lane_holds_up_no_small_request_of_a_batch() {
    let compute = Compute::new(1, 256, 1);
    let widest = compute.lanes.long_seat(stranger(), Demand::long(192 * MB));
    let _widest = widest.await.unwrap();
    let small = compute.lanes.batch_seat(player(), Demand::quick(MB));
    assert!(within(Duration::ZERO, small).await.is_ok());
}

#[tokio::test]
async fn searches_that_wait_for_memory_leave_the_turns_to_smaller_ones() {
    let compute = Compute::new(1, 256, 1);
    let large = || compute.lanes.seat(stranger(), Demand::quick(40 * MB));
    let _running = large().await.unwrap();
    let small = compute.lanes.seat(player(), Demand::quick(MB));
    tokio::select! {
        biased;
        _ = join_all([large(), large(), large()]) => panic!("there is no room for these"),
        seat = within(Duration::ZERO, small) => assert!(seat.is_ok()),
    }
}

#[tokio::test]
async fn endless_searches_let_another_have_turns() {
    let compute = Compute::new(2, 256, 1);
    let endless = || {
        let work = |budget: &Budget| while !budget.is_spent() {};
        compute.run(stranger(), LONG, Budget::unlimited(), work)
    };
    let newcomer = async {
        while compute.lanes.long_turns.used() < 2 {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        run(&compute, LONG, |_| 7).await
    };
    tokio::select! {
        _ = endless() => panic!("the first search ended"),
        _ = endless() => panic!("the second search ended"),
        answer = newcomer => assert_eq!(answer.unwrap(), 7),
    }
}

#[tokio::test]
async fn a_paused_search_ends_at_its_deadline() {
    let compute = Compute::new(2, 256, 1);
    let _all_turns = compute.lanes.long_turns.try_take(stranger(), 2).unwrap();
    let budget = Budget::within(Duration::from_millis(100));
    let ran = compute.run(player(), LONG, budget, Budget::is_spent).await;
    assert!(ran.unwrap().0);
}

#[tokio::test]
async fn a_hang_up_stops_the_work_which_keeps_its_seat_until_it_ends() {
    let compute = Compute::new(2, 256, 1);
    let (started, has_started) = oneshot::channel();
    let (stopped, has_stopped) = oneshot::channel();
    let (release, released) = std::sync::mpsc::channel();
    let channels = std::sync::Mutex::new(Some((started, stopped, released)));
    let work = move |budget: &Budget| {
        let (started, stopped, released) = channels.lock().unwrap().take().unwrap();
        started.send(()).unwrap();
        while !budget.is_spent() {
            std::thread::yield_now();
        }
        stopped.send(()).unwrap();
        released.recv().unwrap()
    };
    tokio::select! {
        _ = run(&compute, Demand::long(192 * MB), work) => panic!("the work ended by itself"),
        _ = has_started => {}
    }
    has_stopped.await.unwrap();
    let another = compute.lanes.long_seat(stranger(), Demand::long(MB));
    assert!(within(Duration::ZERO, another).await.is_err());
    assert_eq!(run(&compute, QUICK, |_| 7).await.unwrap(), 7);
    release.send(()).unwrap();
}
