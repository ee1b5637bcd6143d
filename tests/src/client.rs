//! A player on a plain socket, as with `nc`.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use rustls::pki_types::CertificateDer;

use crate::PATIENCE;

trait Duplex: Read + Write + Send {}
impl<T: Read + Write + Send> Duplex for T {}

pub struct Client {
    pub stream: TcpStream,
    /// TLS or compression.
    layer: Option<Box<dyn Duplex>>,
    unread: Vec<u8>,
}

/// A socket, after some bytes that were read from it too early.
pub struct Rewound(std::io::Chain<std::io::Cursor<Vec<u8>>, TcpStream>);

impl Read for Rewound {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Rewound {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.get_mut().1.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Client {
    pub fn open(address: SocketAddr) -> Client {
        Client::over(TcpStream::connect(address).expect("the server listens"))
    }

    /// From another loopback address, such as 127.0.0.2.
    pub fn open_from(own: &str, address: SocketAddr) -> Client {
        let socket =
            socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).expect("a socket");
        socket.bind(&SocketAddr::new(own.parse().expect("an address"), 0).into()).expect("it is local");
        socket.connect(&address.into()).expect("the server listens");
        Client::over(socket.into())
    }

    pub fn over(stream: TcpStream) -> Client {
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_nodelay(true)).expect("it is open");
        Client { stream, layer: None, unread: Vec::new() }
    }

    /// From here on, everything passes through a layer.
    pub fn wrap<L: Read + Write + Send + 'static>(&mut self, layer: impl FnOnce(Rewound) -> L) {
        let early = std::io::Cursor::new(std::mem::take(&mut self.unread));
        self.layer =
            Some(Box::new(layer(Rewound(early.chain(self.stream.try_clone().expect("it is open"))))));
    }

    fn io(&mut self) -> &mut dyn Duplex {
        match &mut self.layer {
            Some(layer) => layer.as_mut(),
            None => &mut self.stream,
        }
    }

    pub fn send_gmcp(&mut self, message: &str) {
        self.write(&[b"\xff\xfa\xc9", message.as_bytes(), b"\xff\xf0"].concat());
    }

    /// The body of the next GMCP message of this name.
    #[track_caller]
    pub fn gmcp(&mut self, name: &str) -> serde_json::Value {
        self.expect(&format!("{name} "));
        let body = self.read_through(b"\xff\xf0").expect("the message ends");
        serde_json::from_slice(&body[..body.len() - 2]).expect("it is JSON")
    }

    /// A failure to write shows when reading.
    pub fn write(&mut self, bytes: &[u8]) {
        _ = self.io().write_all(bytes);
    }

    pub fn send(&mut self, line: &str) {
        self.write(format!("{line}\r\n").as_bytes());
    }

    /// Everything up to and including `wanted`, or what came instead before the connection ended.
    pub fn read_through(&mut self, wanted: &[u8]) -> Result<Vec<u8>, String> {
        let mut buffer = [0; 16 << 10];
        let mut searched = 0;
        loop {
            if let Some(at) = self.unread[searched..].windows(wanted.len()).position(|bytes| bytes == wanted)
            {
                return Ok(self.unread.drain(..searched + at + wanted.len()).collect());
            }
            searched = self.unread.len().saturating_sub(wanted.len());
            match self.io().read(&mut buffer) {
                Ok(count @ 1..) => self.unread.extend(&buffer[..count]),
                _ => return Err(String::from_utf8_lossy(&self.unread).into_owned()),
            }
        }
    }

    pub fn try_expect(&mut self, wanted: &str) -> Result<String, String> {
        self.read_through(wanted.as_bytes()).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    #[track_caller]
    pub fn expect(&mut self, wanted: &str) -> String {
        match self.try_expect(wanted) {
            Ok(text) => text,
            Err(seen) => panic!("waited for {wanted:?}, and saw {seen:?}"),
        }
    }

    /// Types a line and waits for some text.
    #[track_caller]
    pub fn ask(&mut self, line: &str, wanted: &str) -> String {
        self.send(line);
        self.expect(wanted)
    }

    /// All that is shown until a command has been answered, with its rows joined. Since the world speaks
    /// unasked, a prompt cannot mark the end, so a second command does.
    pub fn try_run(&mut self, line: &str) -> Result<String, String> {
        self.send(&format!("{line}\r\nunalias nothing"));
        self.try_expect("You have no such alias.").map(|text| text.replace("\r\n", " "))
    }

    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        match self.try_run(line) {
            Ok(text) => text,
            Err(seen) => panic!("{line:?} was not answered; saw {seen:?}"),
        }
    }

    /// Reads until the server closes the connection.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        let mut bytes = std::mem::take(&mut self.unread);
        let outcome = self.io().read_to_end(&mut bytes);
        assert!(
            !outcome.is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock),
            "it stayed open"
        );
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// The start of a TLS session with `localhost`.
pub fn trusting(certificate: &CertificateDer<'static>) -> rustls::ClientConnection {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(certificate.clone()).expect("it is a certificate");
    let config =
        rustls::ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()
            .expect("they are supported")
            .with_root_certificates(roots)
            .with_no_client_auth();
    rustls::ClientConnection::new(Arc::new(config), "localhost".try_into().expect("a name"))
        .expect("a session")
}
