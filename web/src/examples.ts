// The texts that a user starts from.

export const EXAMPLES = [
  {
    title: "Knights and knaves",
    text: `Knights always tell the truth, and knaves always lie.
Ann says, "Bob and I are both knaves."
Cy says, "Bob is a knave."
How many knights are there?
`,
  },
  {
    title: "A spy",
    text: `Knights always tell the truth, knaves always lie, and spies may do either.
You meet Ann, Bob and Cy.
Exactly one of them is a knight, and exactly one of them is a spy.
Ann says, "Cy is a knave."
Bob says, "Ann is a knight."
Cy says, "I am a spy."
`,
  },
  {
    title: "Two solutions",
    text: `Ann: Bob is a knave.
Bob: Ann and Cy are of the same kind.
Is Cy a knight?
Can Ann be a knight?
`,
  },
  {
    title: "Notation",
    text: `# Ann and Bob know how many coins are in the purse.
people Ann, Bob
unknown coins in 1..6
Ann: knave(Ann) || coins % 2 == 0
Bob: coins > 2
Ann: knave(Bob)
ask coins
`,
  },
  {
    title: "Logik",
    text: `1

3
Petr
Josef
Marie
2
Josef: Marie rika "Marie je lhar" a je to opravdu tak.
Petr: Poctivcu je vice nez 2.
`,
  },
] as const;

/** Adds the statement "no two liars sit together" to Logik's files, with a case that uses it. */
export const withNewForm = ({ grammar, meanings }: { grammar: string; meanings: string }): Record<string, string> => ({
  grammar: grammar.replace(/^statement = _\{ (.*)$/m, 'statement = _{ apart | $1\napart     =  { "Zadni dva lhari nesedi vedle sebe" }'),
  meanings: `${meanings}\n[apart]\ntakes   = ""\ntrue_if = "all(p in everyone, honest(p) || honest(left(p)))"\n`,
  own: "1\n\n4\nEva\nJan\nPetr\nMarie\n3\nEva: 1 + 1 = 2.\nEva: Jan je lhar.\nEva: Zadni dva lhari nesedi vedle sebe.\n",
});

export const SPEC = `title = "Range sums"

[format]
input = ["n q", "a[n]", "query[q]"]
query = ["l r"]

[fields]
n = { type = "int", min = 1, max = 100_000 }
q = { type = "int", min = 1, max = 100_000 }
a = { type = "int", min = -1000, max = 1000 }
l = { type = "int", min = 1, max = "n" }
r = { type = "int", min = "l", max = "n" }
`;

export const STATEMENT = `Pairs

Count the pairs of cards whose numbers add up to K.

Constraints
- 2 ≤ N ≤ 200000
- 1 ≤ K ≤ 10^9
- 1 ≤ A_i ≤ 10^9
- All A_i are distinct.

Input
N K
A_1 A_2 ... A_N

Output
Print the answer.

Sample Input 1
4 5
1 2 3 4

Sample Output 1
2
`;
