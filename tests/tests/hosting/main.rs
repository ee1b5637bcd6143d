//! The real binary over real sockets.

mod accounts;
mod backups;
mod bad_input;
mod building;
mod crashes;
mod crashes_in_games;
mod crowds;
mod disk;
mod first_evening;
mod importing;
mod limits;
mod manual;
mod moderation;
mod protocols;
mod proxies;
mod restarting;
mod running;
mod tls;
mod websockets;
