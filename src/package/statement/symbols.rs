//! LaTeX's commands for the characters that its text fonts lack.

/// Each entry is a character and then its mathematics.
const SYMBOLS: &str = r"
    ≤\le ≥\ge ≦\leqq ≧\geqq ⩽\leqslant ⩾\geqslant ≠\ne ≈\approx ≡\equiv ≅\cong ∼\sim ≪\ll ≫\gg ∝\propto
    −- ±\pm ∓\mp ×\times ÷\div ·\cdot ⋅\cdot ∙\bullet ∘\circ ∗\ast ⊕\oplus ⊗\otimes ⊙\odot √\surd
    ∈\in ∉\notin ∋\ni ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ⊊\subsetneq ∪\cup ∩\cap ∖\setminus ∅\emptyset
    ∧\land ∨\lor ¬\lnot ∀\forall ∃\exists ∑\sum ∏\prod ∫\int ∂\partial ∇\nabla ∞\infty ∣\mid ∤\nmid
    →\to ←\leftarrow ↔\leftrightarrow ↑\uparrow ↓\downarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow
    ↦\mapsto ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ⟨\langle ⟩\rangle
    …\ldots ⋯\cdots ⋮\vdots ⋱\ddots ∠\angle ⊥\perp ∥\parallel △\triangle □\square ■\blacksquare ★\bigstar
    ♠\spadesuit ♡\heartsuit ♢\diamondsuit ♣\clubsuit ✓\checkmark ℓ\ell °{}^\circ ′{}^\prime
    ℕ\mathbb{N} ℤ\mathbb{Z} ℚ\mathbb{Q} ℝ\mathbb{R} ℂ\mathbb{C}
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda
    μ\mu µ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
    Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega
    ⁰{}^0 ¹{}^1 ²{}^2 ³{}^3 ⁴{}^4 ⁵{}^5 ⁶{}^6 ⁷{}^7 ⁸{}^8 ⁹{}^9 ⁺{}^+ ⁻{}^- ⁿ{}^n ⁱ{}^i
    ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3 ₄{}_4 ₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9 ₊{}_+ ₋{}_- ₙ{}_n ᵢ{}_i ⱼ{}_j ₖ{}_k
";

pub fn mathematics_for(character: char) -> Option<&'static str> {
    if character.is_ascii() {
        return None;
    }
    SYMBOLS.split_whitespace().find_map(|entry| entry.strip_prefix(character))
}

/// Text in LaTeX, with each symbol as mathematics.
pub fn with_symbols(latex: &str) -> String {
    let spelled = |character| match (character, mathematics_for(character)) {
        (_, Some(mathematics)) => format!("\\({mathematics}\\)"),
        ('\u{2009}' | '\u{202f}', _) => "\\,".into(),
        _ => character.into(),
    };
    latex.chars().map(spelled).collect()
}

/// Whether LaTeX's usual text fonts have it: Latin letters, and their punctuation.
pub fn is_in_usual_fonts(character: char) -> bool {
    character <= '\u{17f}' || "ȘșȚț–—‘’‚“”„‹›†‡•‰€™".contains(character)
}
