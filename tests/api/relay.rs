//! A TCP proxy on loopback that delays what it passes on, and can fall silent.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

pub struct Relay {
    pub address: SocketAddr,
    /// How often it has been silenced.
    era: Arc<AtomicUsize>,
}

impl Relay {
    /// `delay` applies in each direction.
    pub fn start(server: &str, delay: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let era = Arc::new(AtomicUsize::new(0));
        let (server, shared_era) = (server.to_owned(), Arc::clone(&era));
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let server = TcpStream::connect(&server).unwrap();
                pass_on(&client, &server, delay, Arc::clone(&shared_era));
                pass_on(&server, &client, delay, Arc::clone(&shared_era));
            }
        });
        Self { address, era }
    }

    /// The connections that are open now stay so, but pass nothing on. New ones work.
    pub fn silence(&self) {
        self.era.fetch_add(1, Ordering::SeqCst);
    }
}

fn pass_on(from: &TcpStream, to: &TcpStream, delay: Duration, era: Arc<AtomicUsize>) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    let first_era = era.load(Ordering::SeqCst);
    let (sender, on_the_way) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            let _ = sender.send((Instant::now() + delay, buffer[..length].to_vec()));
        }
    });
    thread::spawn(move || {
        let is_silenced = || era.load(Ordering::SeqCst) != first_era;
        for (due, bytes) in on_the_way {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            if !is_silenced() {
                let _ = to.write_all(&bytes);
            }
        }
        if !is_silenced() {
            let _ = to.shutdown(Shutdown::Write);
        }
    });
}
