//! The SQLite file. `docs/saving.md` has its format.

use std::path::Path;
use std::time::Duration;

use rusqlite::types::Value as Cell;
use rusqlite::{Connection, ErrorCode, OpenFlags, Row, ToSql};
use skidpad_core::store::{Action, Reply, Request, Saved};

use super::Home;

const VERSION: i64 = 1;
/// "Skid", which tells its files from other programs'.
const APPLICATION: i64 = 0x536b_6964;
/// How long it waits for another program that is writing.
const PATIENCE: Duration = Duration::from_millis(1500);

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS entries (
        ordered INTEGER NOT NULL, store TEXT NOT NULL, key TEXT NOT NULL, value NOT NULL, PRIMARY KEY (ordered, store, key)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS ranks ON entries (store, value) WHERE ordered = 1;";

pub struct Database {
    connection: Connection,
    /// How messages name it.
    name: String,
}

fn to_cell(value: &Option<Saved>) -> Cell {
    match value {
        Some(Saved::Number(number)) => Cell::Real(*number),
        Some(Saved::Json(text)) => Cell::Text(text.clone()),
        None => Cell::Null,
    }
}

fn entry(row: &Row) -> rusqlite::Result<(String, Option<Saved>)> {
    let value = match row.get(1)? {
        Cell::Real(number) => Some(Saved::Number(number)),
        Cell::Integer(number) => Some(Saved::Number(number as f64)),
        Cell::Text(text) => Some(Saved::Json(text)),
        Cell::Null | Cell::Blob(_) => None,
    };
    Ok((row.get(0)?, value))
}

fn damaged(name: &str) -> String {
    format!(
        "cannot use {name}: it is damaged, or is not Skidpad's saved data. It is left as it is; move it away to start afresh"
    )
}

fn explain(name: &str, error: rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => damaged(name),
        Some(ErrorCode::DiskFull) => format!("cannot write {name}: the disk is full"),
        Some(ErrorCode::DatabaseBusy) => format!("cannot use {name}: another program has kept it locked"),
        _ => format!("cannot use {name}: {error}"),
    }
}

impl Database {
    pub fn open(home: &Home) -> Result<Self, String> {
        match home {
            Home::File(path) => {
                let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
                folder.map_err(|why| format!("cannot make the folder of {}: {why}", path.display()))?;
                let database = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
                if database.inspect()? {
                    database.lay_out()?;
                }
                // With a log, a write that has returned outlasts the program without waiting for the disk.
                database.retrying(|| {
                    database.connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
                })?;
                Ok(database)
            }
            Home::CopyOf(path) if path.exists() => {
                let (original, copy) =
                    (Self::connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?, Self::open(&Home::Nowhere)?);
                if !original.inspect()? {
                    original.copy_to(&copy).map_err(|why| explain(&original.name, why))?;
                }
                Ok(copy)
            }
            _ => {
                let name = "the saved data in memory".to_owned();
                let database =
                    Self { connection: Connection::open_in_memory().map_err(|why| explain(&name, why))?, name };
                database.lay_out().map(|()| database)
            }
        }
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self, String> {
        let name = path.display().to_string();
        // So that a name such as `:memory:` is a file too.
        let connection = Connection::open_with_flags(Path::new(".").join(path), flags);
        let connection = connection.and_then(|connection| connection.busy_timeout(PATIENCE).map(|()| connection));
        Ok(Self { connection: connection.map_err(|why| explain(&name, why))?, name })
    }

    /// SQLite does not wait by itself where two programs could each be waiting for the other, as when both make the file.
    fn retrying<T>(&self, action: impl Fn() -> rusqlite::Result<T>) -> Result<T, String> {
        let started = std::time::Instant::now();
        loop {
            match action() {
                Err(why)
                    if why.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && started.elapsed() < PATIENCE =>
                {
                    std::thread::sleep(Duration::from_millis(5));
                }
                outcome => return outcome.map_err(|why| explain(&self.name, why)),
            }
        }
    }

    /// Looks without writing. Returns whether it is blank.
    fn inspect(&self) -> Result<bool, String> {
        let question = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema), (SELECT * FROM pragma_quick_check(1))
            FROM pragma_application_id, pragma_user_version";
        let read = || self.connection.query_row(question, [], |row| <(i64, i64, i64, String)>::try_from(row));
        match self.retrying(read)? {
            (.., soundness) if soundness != "ok" => Err(damaged(&self.name)),
            (0, 0, 0, _) => Ok(true),
            (APPLICATION, VERSION, ..) => Ok(false),
            (APPLICATION, version, ..) if version > VERSION => Err(format!(
                "cannot use {}: it is version {version}, and this Skidpad reads version {VERSION}; update Skidpad",
                self.name
            )),
            _ => Err(damaged(&self.name)),
        }
    }

    fn lay_out(&self) -> Result<(), String> {
        let batch = format!(
            "BEGIN IMMEDIATE; {SCHEMA} PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}; COMMIT"
        );
        self.connection.execute_batch(&batch).map_err(|why| explain(&self.name, why))
    }

    fn copy_to(&self, copy: &Self) -> rusqlite::Result<()> {
        let mut all = self.connection.prepare("SELECT ordered, store, key, value FROM entries")?;
        let mut insert = copy.connection.prepare("INSERT INTO entries VALUES (?, ?, ?, ?)")?;
        let mut rows = all.query_map([], |row| <(Cell, Cell, Cell, Cell)>::try_from(row))?;
        rows.try_for_each(|row| insert.execute(row?).map(drop))
    }

    /// From now on nothing is written for good until [`Database::release_writes`].
    pub fn hold_writes(&mut self) -> Result<(), String> {
        if self.connection.is_autocommit() {
            self.retrying(|| self.connection.execute_batch("BEGIN IMMEDIATE"))
        } else {
            Ok(())
        }
    }

    pub fn release_writes(&mut self, are_kept: bool) -> Result<(), String> {
        let end = |word| {
            if self.connection.is_autocommit() { Ok(()) } else { self.retrying(|| self.connection.execute_batch(word)) }
        };
        let kept = if are_kept { end("COMMIT") } else { Ok(()) };
        kept.and(end("ROLLBACK"))
    }

    pub fn answer(&self, Request { store, is_ordered, action }: &Request) -> Reply {
        // ?1 and ?2 are always whether it is ordered, and the store.
        let run = |sql: &str, more: &[&dyn ToSql]| {
            let parameters = [&[is_ordered as &dyn ToSql, store], more].concat();
            self.connection.prepare_cached(sql)?.query_map(&*parameters, entry)?.collect::<rusqlite::Result<Vec<_>>>()
        };
        let entries = match action {
            Action::Get(key) => {
                run("SELECT key, value FROM entries WHERE ordered = ?1 AND store = ?2 AND key = ?3", &[key])
            }
            Action::Put(key, None) => run("DELETE FROM entries WHERE ordered = ?1 AND store = ?2 AND key = ?3", &[key]),
            Action::Put(key, value) => {
                run("INSERT OR REPLACE INTO entries VALUES (?1, ?2, ?3, ?4)", &[key, &to_cell(value)])
            }
            Action::Swap(key, None, None) => Ok(vec![(key.clone(), None)]),
            Action::Swap(key, None, new) => {
                run("INSERT OR IGNORE INTO entries VALUES (?1, ?2, ?3, ?4) RETURNING key, NULL", &[key, &to_cell(new)])
            }
            Action::Swap(key, old, None) => run(
                "DELETE FROM entries WHERE ordered = ?1 AND store = ?2 AND key = ?3 AND value = ?4 RETURNING key, NULL",
                &[key, &to_cell(old)],
            ),
            Action::Swap(key, old, new) => run(
                "UPDATE entries SET value = ?5 WHERE ordered = ?1 AND store = ?2 AND key = ?3 AND value = ?4 RETURNING key, NULL",
                &[key, &to_cell(old), &to_cell(new)],
            ),
            // No character's bytes come after F8.
            Action::Keys(prefix, limit) => run(
                "SELECT key, NULL FROM entries WHERE ordered = ?1 AND store = ?2 AND key >= ?3 AND key < ?3 || x'f8' ORDER BY key LIMIT ?4",
                &[prefix, &(*limit as i64)],
            ),
            Action::Sorted(true, limit) => run(
                "SELECT key, value FROM entries WHERE ordered = 1 AND ?1 AND store = ?2 ORDER BY value, key LIMIT ?3",
                &[&(*limit as i64)],
            ),
            Action::Sorted(false, limit) => run(
                "SELECT key, value FROM entries WHERE ordered = 1 AND ?1 AND store = ?2 ORDER BY value DESC, key LIMIT ?3",
                &[&(*limit as i64)],
            ),
        };
        entries.map_err(|why| explain(&self.name, why))
    }
}
