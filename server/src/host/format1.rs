//! The host's records as format 1 had them. Bincode has no field names, so these types may never change.

use std::collections::BTreeSet;
use std::net::IpAddr;

use magesoul_world::save::codec::Unreadable;
use magesoul_world::save::{Changes, Record, format1};

use super::accounts::{Account, Ban, HostKind, Token};

/// The fields of an account, in their order.
type OldAccount =
    (String, bool, bool, BTreeSet<String>, u64, u64, u64, Option<IpAddr>, Option<(Vec<u8>, u64)>);

/// The bytes that a record of the host's has today.
pub(super) fn converted(record: &Record) -> Result<Vec<u8>, Unreadable> {
    Ok(match HostKind::of(&record.key).ok_or(Unreadable::UnknownKind)?.0 {
        HostKind::Account => {
            let (hash, admin, builder, packs, muted_until, created, last_login, last_address, token): OldAccount =
                format1::decode(&record.bytes)?;
            let token = token.map(|(fingerprint, until)| Token { fingerprint, until });
            HostKind::encode(&Account {
                hash,
                admin,
                builder,
                packs,
                muted_until,
                created,
                last_login,
                last_address,
                token,
                ..Account::default()
            })
        }
        HostKind::Ban => {
            let (until, reason, by) = format1::decode(&record.bytes)?;
            HostKind::encode(&Ban { until, reason, by })
        }
    })
}

/// The changes that turn a whole game into today's format. What cannot be read is kept.
pub fn migrate_format_1(records: &[Record]) -> Changes {
    let mut changes = format1::migrate(records);
    changes.extend(
        records.iter().filter_map(|record| Some((record.key.clone(), Some(converted(record).ok()?)))),
    );
    changes
}
