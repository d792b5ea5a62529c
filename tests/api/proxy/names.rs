//! A name server on loopback, which gives the same address for every name.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};

/// A message's id, flags and counts, which its question follows.
const HEADER: usize = 12;
/// The flags of a plain answer, and the counts for one question and one record.
const ANSWERED: [u8; 10] = [0x81, 0x80, 0, 1, 0, 1, 0, 0, 0, 0];
/// An address record for the question's name. Like Docker's, it may be kept for 600 s.
const RECORD: [u8; 12] = [0xc0, HEADER as u8, 0, 1, 0, 1, 0, 0, 0x02, 0x58, 0, 4];

pub struct NameServer {
    pub address: SocketAddr,
    answer: Arc<Mutex<Ipv4Addr>>,
}

impl NameServer {
    pub fn start(first_answer: Ipv4Addr) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let server = Self {
            address: socket.local_addr().unwrap(),
            answer: Arc::new(Mutex::new(first_answer)),
        };
        let answer = Arc::clone(&server.answer);
        std::thread::spawn(move || {
            let mut query = [0; 512];
            while let Ok((length, client)) = socket.recv_from(&mut query) {
                let id = &query[..2];
                let question = &query[HEADER..length];
                let address = answer.lock().unwrap().octets();
                let reply = [id, &ANSWERED, question, &RECORD, &address].concat();
                socket.send_to(&reply, client).unwrap();
            }
        });
        server
    }

    pub fn point_to(&self, address: Ipv4Addr) {
        *self.answer.lock().unwrap() = address;
    }
}
