//! Standard files from a history: CSV and Newick.

use std::io::{self, Write};

use rusqlite::types::ValueRef;

use super::*;
use crate::{
    files::AtomicFile,
    measure::Number,
    output::LINEAGE_COLUMNS,
    table::{CsvFile, as_text},
};

/// A history, as it stood when it was opened. A run may still be recording in it.
pub struct Archive {
    path: PathBuf,
    connection: Connection,
}

/// A species, or the root that joins the founders.
struct TreeNode {
    id: i64,
    /// The index of its parent, which is lower than its own.
    parent: Option<usize>,
    name: Box<str>,
    born: i64,
    ended: Option<i64>,
    peak: i64,
}

impl Archive {
    /// Opens a history.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let open = || -> Result<_, Error> {
            let (connection, format) = disk::open_to_read(path)?;
            ensure!(format.is_some(), "{NOT_A_HISTORY}");
            // One transaction shows every export the same batches.
            connection.execute_batch("PRAGMA query_only = ON; BEGIN")?;
            Ok(connection)
        };
        Ok(Self { path: path.to_owned(), connection: open().map_err(|error| FileError::new(path, error))? })
    }

    /// Writes the table `series` as CSV.
    pub fn write_series(&self, path: &Path) -> Result<(), FileError> {
        let mut table = CsvFile::create(path)?;
        self.copy_series(&mut table).map_err(|error| FileError::new(&self.path, error))?;
        table.finish()
    }

    fn copy_series(&self, table: &mut CsvFile) -> rusqlite::Result<()> {
        let columns = series_columns(&self.connection)?;
        table.add(Vec::from_iter(columns.iter().map(|name| as_text(name))));
        let mut query = self.connection.prepare("SELECT * FROM series ORDER BY tick")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()?.filter(|_| !table.has_failed()) {
            let number = |column| match row.get_ref(column)? {
                ValueRef::Integer(count) => Ok(Some(Number::Count(count))),
                _ => row.get::<_, Option<f64>>(column).map(|real| real.map(Number::Real)),
            };
            table.add((0..columns.len()).map(number).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(())
    }

    /// Writes the species as a CSV in the ALife community's standard for phylogenies.
    pub fn write_lineage(&self, path: &Path) -> Result<(), FileError> {
        let (nodes, mut table) =
            (self.tree().map_err(|error| FileError::new(&self.path, error))?, CsvFile::create(path)?);
        table.add(LINEAGE_COLUMNS);
        for node in &nodes {
            let ancestors = node.parent.map_or("[]".to_owned(), |parent| format!("[{}]", nodes[parent].id));
            table.add((node.id, ancestors, node.born, node.ended, as_text(&node.name), node.peak));
        }
        table.finish()
    }

    /// Writes the species as a Newick tree. A branch is as long as the ticks between two foundings.
    pub fn write_newick(&self, path: &Path) -> Result<(), FileError> {
        let nodes = self.tree().map_err(|error| FileError::new(&self.path, error))?;
        AtomicFile::write_whole(path, |out| newick(&nodes, out))
    }

    /// The species under a single root, which comes first. Unless there is one founder, the root is made up.
    fn tree(&self) -> rusqlite::Result<Vec<TreeNode>> {
        let mut query =
            self.connection.prepare("SELECT id, parent, name, born, ended, peak FROM species ORDER BY id")?;
        let (mut rows, mut nodes) = (query.query([])?, Vec::<TreeNode>::new());
        while let Some(row) = rows.next()? {
            let (id, parent, name, born, ended, peak): (_, Option<i64>, _, _, _, _) = row.try_into()?;
            let parent = parent.and_then(|parent| nodes.binary_search_by_key(&parent, |node| node.id).ok());
            nodes.push(TreeNode { id, parent, name, born, ended, peak });
        }
        if nodes.iter().filter(|node| node.parent.is_none()).count() != 1 {
            for node in &mut nodes {
                node.parent = Some(node.parent.map_or(0, |parent| parent + 1));
            }
            let id = nodes.last().map_or(0, |last| last.id.saturating_add(1));
            nodes.insert(0, TreeNode { id, parent: None, name: "origin".into(), born: 0, ended: Some(0), peak: 0 });
        }
        Ok(nodes)
    }
}

/// It walks the tree without recursion, since a line of descent can be of any length.
fn newick(nodes: &[TreeNode], out: &mut dyn Write) -> io::Result<()> {
    let (mut first_child, mut next_sibling) = (vec![None; nodes.len()], vec![None; nodes.len()]);
    for (index, node) in nodes.iter().enumerate().rev() {
        next_sibling[index] = node.parent.and_then(|parent| first_child[parent].replace(index));
    }
    let mut at = 0;
    loop {
        while let Some(child) = first_child[at].take() {
            out.write_all(b"(")?;
            at = child;
        }
        let TreeNode { id, parent, name, born, .. } = &nodes[at];
        let length = born.saturating_sub(parent.map_or(0, |parent| nodes[parent].born));
        // Names come round again, and readers want labels to differ.
        write!(out, "'{} #{id}':{length}", name.replace('\'', "''").replace(char::is_control, " "))?;
        let (mark, next) = match (next_sibling[at], parent) {
            (Some(sibling), _) => (b",", sibling),
            (None, Some(parent)) => (b")", *parent),
            (None, None) => return out.write_all(b";\n"),
        };
        out.write_all(mark)?;
        at = next;
    }
}
