//! All the tests of a package, and the groups that share them.

use std::ops::Range;

use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

use super::test::{Data, Test, slug};
use crate::constraint::Reached;
use crate::diagnostic::{Result, Status};
use crate::problem::Problem;

index_vec::define_index_type! {
    pub struct TestId = u32;
}

/// The position of the samples among the groups.
pub const SAMPLES: usize = 0;

/// The name of a group, and the limits that its tests meet.
pub type GroupScope<'a> = (&'a str, &'a Problem);

#[derive(Serialize, Deserialize)]
pub struct TestSet {
    pub tests: IndexVec<TestId, Test>,
    /// The samples, and then each subtask, or one group of all secret tests.
    pub groups: Vec<Group>,
    /// Which bounds of the whole spec some test reaches.
    pub reached: Reached,
}

#[derive(Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    /// In the order of judging. Secret tests go by size, so that a cheap test fails first.
    pub members: Vec<TestId>,
    pub reached: Reached,
}

impl TestSet {
    pub fn new(scopes: &[GroupScope]) -> Self {
        let group = |&(name, problem): &GroupScope| Group {
            name: name.into(),
            members: vec![],
            reached: Reached::new(&problem.spec.plan),
        };
        Self {
            tests: IndexVec::new(),
            groups: scopes.iter().map(group).collect(),
            reached: Reached::new(&scopes[SAMPLES].1.spec.plan),
        }
    }

    pub fn secret(&self) -> Range<usize> {
        SAMPLES + 1..self.groups.len()
    }

    pub fn find(&self, input: &Data) -> Option<TestId> {
        self.tests.position(|test| test.input.digest == input.digest)
    }

    /// Puts an input in every secret group that it is valid for, unless it is there already.
    pub fn add(&mut self, scopes: &[GroupScope], name: &str, input: Data) -> Result<TestId> {
        if let Some(known) = self.find(&input) {
            return Ok(known);
        }
        let id = self.tests.push(Test { name: name.into(), input, stated: vec![], answer: None });
        let input = &self.tests[id].input.bytes;
        for (at, (group, (_, problem))) in self.groups.iter_mut().zip(scopes).enumerate() {
            let report = problem.validate(name, &input[..]);
            if at == SAMPLES {
                self.reached.add(&report.reached);
            } else if report.is_fine() {
                group.reached.add(&report.reached);
                let is_no_larger = |&it: &TestId| self.tests[it].input.bytes.len() <= input.len();
                group.members.insert(group.members.partition_point(is_no_larger), id);
            } else if report.status() != Status::Input {
                // Past a limit of ours, it is not known whether the input belongs here.
                report.into_values()?;
            }
        }
        Ok(id)
    }

    /// Without subtasks there is no score to keep a sample in, so it is judged only as a sample.
    pub fn drop_secret_samples(&mut self) {
        let [samples, secret] = &mut self.groups[..] else { return };
        if secret.members.iter().any(|id| !samples.members.contains(id)) {
            secret.members.retain(|id| !samples.members.contains(id));
        }
    }

    pub fn is_secret(&self, id: TestId) -> bool {
        self.secret().any(|group| self.groups[group].members.contains(&id))
    }

    /// The name of the files of a test in a group. Names sort in the order of the group.
    pub fn stem(&self, group: usize, id: TestId) -> String {
        let members = &self.groups[group].members;
        let number = members.iter().take_while(|&&member| member != id).count() + 1;
        if group == SAMPLES && members.len() < 10 {
            return number.to_string();
        }
        let width = members.len().to_string().len().max(2);
        format!("{number:0width$}-{}", slug(&self.tests[id].name))
    }

    /// A test's name in messages, with the first group that has it.
    pub fn label(&self, id: TestId) -> String {
        let group = self.groups.iter().position(|group| group.members.contains(&id));
        let group = group.expect("every test is in a group");
        format!("{}/{}", self.groups[group].name, self.stem(group, id))
    }
}
