//! A real nginx on the shipped files, set up as the nginx image sets them up.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use super::{BASE_PATH, until};

/// What the compose file gives the image.
pub struct Site<'a> {
    pub upstream: &'a str,
    pub base_path: &'a str,
    /// With one, a newer nginx than Debian's is needed.
    pub resolver: Option<SocketAddr>,
}

impl<'a> Site<'a> {
    pub fn of(upstream: &'a str) -> Self {
        Self {
            upstream,
            base_path: BASE_PATH,
            resolver: None,
        }
    }
}

pub struct Nginx {
    process: Child,
    socket: PathBuf,
    _folder: TempDir,
}

impl Nginx {
    pub fn start(site: &Site) -> Self {
        let folder = tempfile::tempdir().unwrap();
        // A port that was just found free would not do: another test's child process may still
        // hold it open.
        let socket = folder.path().join("socket");
        configure(folder.path(), &socket, site);
        let program = site.resolver.and(env::var_os("PUZZLED_TEST_NEW_NGINX"));
        // Root's workers would otherwise run as nobody, who may not enter the folder.
        let process = Command::new(program.unwrap_or("nginx".into()))
            .args(["-g", "daemon off; pid pid; user root;"])
            .args(["-e", "log", "-c", "nginx.conf", "-p"])
            .arg(folder.path())
            .spawn()
            .unwrap();
        let nginx = Self {
            process,
            socket,
            _folder: folder,
        };
        until(|| nginx.is_listening());
        nginx
    }

    pub fn is_listening(&self) -> bool {
        UnixStream::connect(&self.socket).is_ok()
    }

    pub fn has_exited(&mut self) -> bool {
        self.process.try_wait().unwrap().is_some()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
    }

    pub fn connect(&self) -> UnixStream {
        let link = UnixStream::connect(&self.socket).unwrap();
        let timeout = Duration::from_secs(120);
        link.set_read_timeout(Some(timeout)).unwrap();
        link
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> UnixStream {
        let mut link = self.connect();
        let length = body.len();
        let head = format!("{method} {path} HTTP/1.0\r\nContent-Length: {length}");
        // nginx may refuse a large body before it is all sent.
        let _ = write!(link, "{head}\r\n\r\n{body}");
        link
    }

    /// The whole answer, with its headers.
    pub fn get(&self, path: &str) -> String {
        io::read_to_string(self.send("GET", path, "")).unwrap()
    }

    pub fn post(&self, path: &str, body: &str) -> String {
        io::read_to_string(self.send("POST", path, body)).unwrap()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        // Killing it would leave its workers behind.
        if !self.has_exited() {
            self.signal("TERM");
            let _ = self.process.wait();
        }
    }
}

/// What the shipped script makes of a base path, or else its refusal.
pub fn base_path_for_nginx(written: &str) -> Result<String, String> {
    let script = include_str!("../../../deploy/base-path.envsh");
    let output = Command::new("sh")
        .args(["-euc", &format!("{script}\nprintf %s \"$BASE_PATH\"")])
        .env("BASE_PATH", written)
        .output()
        .unwrap();
    if output.status.success() {
        Ok(String::from_utf8(output.stdout).unwrap())
    } else {
        Err(String::from_utf8(output.stderr).unwrap())
    }
}

fn configure(folder: &Path, socket: &Path, site: &Site) {
    let write = |name: &str, text: &str| fs::write(folder.join(name), text).unwrap();
    fs::create_dir(folder.join("conf.d")).unwrap();
    write("nginx.conf", include_str!("../../../deploy/nginx.conf"));
    let server = include_str!("../../../deploy/nginx.conf.template")
        .replace("${PORT}", &format!("unix:{}", socket.display()))
        .replace("${UPSTREAM}", site.upstream)
        .replace(
            "${BASE_PATH}",
            &base_path_for_nginx(site.base_path).unwrap(),
        );
    write("conf.d/default.conf", &server);
    if let Some(address) = site.resolver {
        let resolver = include_str!("../../../deploy/resolver.conf.template")
            .replace("${NGINX_LOCAL_RESOLVERS}", &address.to_string());
        write("conf.d/resolver.conf", &resolver);
    }
    // A test names its client as a proxy in front of nginx would.
    let real_ip = "set_real_ip_from unix:; real_ip_header X-Test-Client;";
    write("conf.d/real-ip.conf", real_ip);
    // These keep nginx to its folder.
    let paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|name| format!("{name}_temp_path {name};"))
        .concat();
    write("conf.d/paths.conf", &format!("access_log off; {paths}"));
}
