//! A TCP proxy on loopback that delays what it passes on, and can fall silent.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// A connection that carries this word stays open, but passes nothing on from then.
pub const HUSH: &str = "0123456789abcdef0123456789abcdef";

/// Gives the relay's address. `delay` applies in each direction.
pub fn start(server: &str, delay: Duration) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let server = server.to_owned();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let server = TcpStream::connect(&server).unwrap();
            let is_silent = Arc::new(AtomicBool::new(false));
            pass_on(&client, &server, delay, Arc::clone(&is_silent));
            pass_on(&server, &client, delay, is_silent);
        }
    });
    address
}

fn pass_on(from: &TcpStream, to: &TcpStream, delay: Duration, is_silent: Arc<AtomicBool>) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    let (sender, on_the_way) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            let _ = sender.send((Instant::now() + delay, buffer[..length].to_vec()));
        }
    });
    thread::spawn(move || {
        for (due, bytes) in on_the_way {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            if String::from_utf8_lossy(&bytes).contains(HUSH) {
                is_silent.store(true, Ordering::SeqCst);
            }
            if !is_silent.load(Ordering::SeqCst) {
                let _ = to.write_all(&bytes);
            }
        }
        let _ = to.shutdown(Shutdown::Write);
    });
}
