//! A parallel map that keeps its order, streams, and holds a bounded number of items.
//!
//! A worker that takes an input also queues an empty slot for its output, under one lock. So the
//! queue has the slots in the order of the inputs, and its capacity bounds how far the workers
//! can run ahead of the writer.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// For each thread, the outputs that may wait behind a slow one.
const WINDOW: usize = 512;
/// The writer rests this long between writes. Waking it for every output would cost as much as
/// the quickest solves do.
const GATHERING: Duration = Duration::from_millis(1);

/// Maps `inputs` on `threads` new threads, each of which first calls `on_start`. On this thread,
/// `write` gets the outputs in order, as soon as they are ready, until it breaks.
pub fn map_in_order<Input, Output: Send>(
    inputs: impl Iterator<Item = Input> + Send,
    threads: usize,
    on_start: impl Fn() + Sync,
    map: impl Fn(Input) -> Output + Sync,
    write: impl FnMut(Vec<Output>) -> ControlFlow<()>,
) {
    let window = WINDOW * threads;
    let (queue, slots) = sync_channel(window);
    // The source goes once the inputs end, which closes the queue.
    let source = Mutex::new(Some((inputs, queue)));
    let take_next = || {
        let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut inputs, queue) = source.take()?;
        let input = inputs.next()?;
        let (filler, slot) = sync_channel(1);
        queue.send(slot).ok()?;
        *source = Some((inputs, queue));
        Some((input, filler))
    };
    let work = || {
        on_start();
        while let Some((input, filler)) = take_next() {
            // It fails only once the writer has stopped.
            let _ = filler.send(map(input));
        }
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(work);
        }
        write_in_order(slots, window, write);
    });
}

fn write_in_order<Output>(
    slots: Receiver<Receiver<Output>>,
    most_at_once: usize,
    mut write: impl FnMut(Vec<Output>) -> ControlFlow<()>,
) {
    let mut unfilled = None;
    while let Some(first) = unfilled.take().or_else(|| slots.recv().ok()) {
        let Ok(output) = first.recv() else {
            // Its worker panicked, which the scope reports.
            return;
        };
        let mut ready = vec![output];
        for slot in slots.try_iter().take(most_at_once) {
            let Ok(output) = slot.try_recv() else {
                unfilled = Some(slot);
                break;
            };
            ready.push(output);
        }
        if write(ready).is_break() {
            return;
        }
        thread::sleep(GATHERING);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn outputs_keep_the_order_of_their_inputs() {
        let uneven = |number: usize| {
            if number.is_multiple_of(97) {
                thread::sleep(Duration::from_millis(1));
            }
            number * 2
        };
        for threads in [1, 2, 7] {
            let mut written = Vec::new();
            let write = |ready| {
                written.extend(ready);
                ControlFlow::Continue(())
            };
            map_in_order(0..5000, threads, || {}, uneven, write);
            assert_eq!(written, (0..5000).map(uneven).collect::<Vec<_>>());
        }
    }

    #[test]
    fn endless_input_is_read_only_a_window_ahead_and_ends_with_the_writer() {
        let taken = AtomicUsize::new(0);
        let inputs = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed));
        let mut written = 0;
        let write = |ready: Vec<usize>| {
            written += ready.len();
            thread::sleep(Duration::from_millis(50));
            ControlFlow::Break(())
        };
        map_in_order(inputs, 2, || {}, |number| number, write);
        // Beside the queue, one slot may be with the writer and one with a worker.
        assert!(taken.into_inner() <= written + 2 * WINDOW + 2);
    }

    #[test]
    fn an_output_is_written_before_the_next_input_comes() {
        let (ask, inputs) = sync_channel(1);
        ask.send(0).unwrap();
        let mut ask = Some(ask);
        let mut last = 0;
        let write = |ready: Vec<usize>| {
            last = ready[0];
            match last {
                3 => ask = None,
                _ => ask.as_ref().unwrap().send(last).unwrap(),
            }
            ControlFlow::Continue(())
        };
        map_in_order(inputs.into_iter(), 2, || {}, |number| number + 1, write);
        assert_eq!(last, 3);
    }
}
