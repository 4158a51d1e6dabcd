#include "EmitMatcher.h"

#include "CodeWriter.h"

#include <algorithm>

namespace spirule::gen {
namespace {

/// A rule with the tests that the enclosing code has not yet made.
struct Candidate {
  const Rule *rule;
  std::vector<const Test *> tests;
};
using Candidates = std::vector<Candidate>;

std::string shortened(const std::string &text) {
  constexpr size_t kLongest = 120;
  return text.size() > kLongest ? text.substr(0, kLongest) + "..." : text;
}

bool isCase(const Test &test) {
  return test.subject->sort->form != Sort::Bool && !test.negated && test.values.size() == 1;
}

/// Whether one `switch` or one `if` decides both.
bool decidedTogether(const Test &a, const Test &b) {
  if (a.subject != b.subject)
    return false;
  if (isCase(a))
    return isCase(b);
  return a.values.size() == b.values.size() &&
         std::all_of(a.values.begin(), a.values.end(),
                     [&](const Expr *value) { return b.has(value->number); });
}

/// Rules that begin with the same test share it; a rule that fails falls through to the next.
class TreeWriter {
public:
  /// `function` is null for the rules of an op or a trait.
  TreeWriter(SourceText &source, const Function *function, bool trusted)
      : source_(source), out_(source.preamble), trusted_(trusted), rewrites_(!function),
        callerUndoes_(function && !function->hoisted && !function->hook) {}

  std::string write(const std::vector<const Rule *> &rules) {
    Candidates all;
    for (const Rule *rule : rules) {
      all.push_back({rule, {}});
      for (const Test &test : rule->tests)
        all.back().tests.push_back(&test);
    }
    tree(std::move(all));
    return out_.take();
  }

private:
  /// Writes all that `write` does under one test of the rules' group, if they share one.
  template <class Write> void inGroup(const Candidates &candidates, Write write) {
    const Group *group = candidates[0].rule->group;
    if (!group || selected_ ||
        std::any_of(candidates.begin(), candidates.end(),
                    [&](const Candidate &other) { return other.rule->group != group; }))
      return write();
    out_.open(std::string(rewrites_ ? "if (rw.selects(" : "if (rw.includes(") +
              out_.constant("uint32_t", "group_", *group) + "))");
    selected_ = true;
    write();
    selected_ = false;
    out_.close();
  }

  void tree(Candidates pending) {
    if (!pending.empty())
      inGroup(pending, [&] { inTurn(std::move(pending)); });
  }

  void inTurn(Candidates pending) {
    const bool outerIsLast = isLast_;
    while (!pending.empty()) {
      if (pending[0].tests.empty()) {
        isLast_ = outerIsLast && pending.size() == 1;
        inGroup({pending[0]}, [&] { body(*pending[0].rule); });
        pending.erase(pending.begin());
        continue;
      }
      const Test &first = *pending[0].tests[0];
      Candidates group, rest;
      for (Candidate &candidate : pending) {
        bool joins = !candidate.tests.empty() && decidedTogether(first, *candidate.tests[0]) &&
                     std::none_of(rest.begin(), rest.end(), [&](const Candidate &skipped) {
                       return candidate.rule->after.count(skipped.rule) != 0;
                     });
        (joins ? group : rest).push_back(std::move(candidate));
      }
      isLast_ = outerIsLast && rest.empty();
      inGroup(group, [&] { decide(group); });
      pending = std::move(rest);
    }
    isLast_ = outerIsLast;
  }

  std::string miss(const Candidate &candidate) const {
    return "rw.miss(" + cpp::quoted(candidate.rule->name) + ", " +
           cpp::quoted(shortened(candidate.tests[0]->text)) + ");";
  }

  void decide(const Candidates &group) {
    const Test &first = *group[0].tests[0];
    out_.names = &group[0].rule->names;
    if (first.subject->canFail)
      out_.open("");
    std::string label = out_.guarded([&] { out_.value(first.subject); });
    if (rewrites_) {
      out_.open("if (rw.tracing()) [[unlikely]]");
      for (const Candidate &candidate : group)
        out_.line("if (!" + out_.holds(*candidate.tests[0]) + ") " + miss(candidate));
      out_.close();
    }
    if (isCase(first))
      cases(group);
    else
      branches(group);
    if (first.subject->canFail)
      out_.close();
    if (label.empty())
      return;
    out_.open(rewrites_ ? "if (false)" : "");
    out_.line(label + ":;");
    for (size_t i = 0; rewrites_ && i < group.size(); ++i)
      out_.line(miss(group[i]));
    out_.close();
  }

  static Candidate advanced(const Candidate &candidate) {
    Candidate next{candidate.rule, {}};
    for (const Test *test : candidate.tests)
      if (!candidate.tests[0]->implies(*test))
        next.tests.push_back(test);
    return next;
  }

  void cases(const Candidates &group) {
    std::map<int64_t, std::pair<const Expr *, Candidates>> byValue;
    for (const Candidate &candidate : group) {
      const Expr *value = candidate.tests[0]->values[0];
      byValue.try_emplace(value->number, value, Candidates{})
          .first->second.second.push_back(advanced(candidate));
    }
    if (byValue.size() == 1) {
      out_.open("if " + out_.holds(*group[0].tests[0]));
      tree(std::move(byValue.begin()->second.second));
      return out_.close();
    }
    out_.open("switch (" + out_.value(group[0].tests[0]->subject) + ")");
    for (auto &[number, branch] : byValue) {
      out_.open("case " + out_.literal(branch.first) + ":");
      tree(std::move(branch.second));
      out_.close(" break;");
    }
    out_.close();
  }

  void branches(const Candidates &group) {
    const Test &first = *group[0].tests[0];
    Candidates same, opposite;
    for (const Candidate &candidate : group)
      (candidate.tests[0]->negated == first.negated ? same : opposite)
          .push_back(advanced(candidate));
    out_.open("if (" + out_.holds(first) + ")");
    tree(std::move(same));
    out_.close();
    if (opposite.empty())
      return;
    out_.open("else");
    tree(std::move(opposite));
    out_.close();
  }

  void finish(const Rule &rule, const std::string &result) {
    if (!rewrites_)
      return out_.line("result = " + result + ";");
    const Sort *sort = rule.steps.back().expr->sort;
    bool givesValues = (sort->element ? sort->element : sort)->name == "Value";
    out_.line("step = \"its result does not fit the op's\";");
    const auto *op = rule.head->as<Op>();
    auto results = op ? op->slotsOf(Slot::Result) : std::vector<const Slot *>{};
    if (op && results.empty())
      return;
    if (givesValues && !out_.outsider.empty())
      out_.failUnless("outside::mayReplace(rw, " + out_.outsider + ", p0, " + result + ")");
    bool sole = results.size() == 1 && results[0]->arity == Slot::One && sort->name == "Value";
    out_.failUnless((sole ? "rw.replaceSole(p0, " : "rw.replace(p0, ") +
                    (givesValues ? result : "List<Value>{}") + ")");
  }

  void body(const Rule &rule) {
    auto number = std::ranges::find(source_.rules, rule.original) - source_.rules.begin();
    if (number == std::ssize(source_.rules))
      source_.rules.push_back(rule.original);
    std::string index = source_.firstRule + ", " + std::to_string(number);
    std::string place = rule.file->stem + ".td:" + std::to_string(rule.line);
    out_.names = &rule.names;
    out_.outsider =
        rule.file->builtIn || trusted_ ? "" : cpp::quoted(rule.name + " (" + place + ")");
    out_.line("// " + cpp::comment(rule.name + ", " + place));
    out_.open("if (rw.enabled(" + index + "))");
    // Where no other case follows, a failure is the caller's too, which then undoes it all.
    bool undoes = rule.builds && !(isLast_ && callerUndoes_);
    if (undoes)
      out_.line("const Rewriter::Mark mark = rw.mark();");
    if (rewrites_)
      out_.line("const char *step = nullptr;");
    std::string label = out_.guarded([&] {
      out_.open("");
      std::string result;
      for (const Step &step : rule.steps) {
        std::string text = shortened(step.text);
        out_.line(rewrites_ ? "step = " + cpp::quoted(text) + ";" : "// " + cpp::comment(text));
        // A rule that is there to give a reason has done its work when it gets this far.
        if (step.expr->kind == Expr::Call && step.expr->decl->name == "Refuse")
          out_.line("rw.fired(" + index + ");");
        result = out_.value(step.expr);
      }
      finish(rule, result);
      if (!out_.outsider.empty()) {
        source_.preamble.insert("#include \"spirule/text/Outside.h\"");
        out_.line("outside::fired(rw, " + out_.outsider +
                  (rewrites_ || rule.builds ? ", true);" : ", false);"));
      }
      out_.line("rw.fired(" + index + ");");
      out_.line("return true;");
      out_.close();
    });
    if (!label.empty()) {
      out_.line(label + ":;");
      if (rewrites_)
        out_.line("rw.miss(" + cpp::quoted(rule.name) + ", step);");
      if (undoes)
        out_.line("rw.undo(mark);");
    }
    out_.close();
  }

  SourceText &source_;
  CodeWriter out_;
  bool trusted_, rewrites_, callerUndoes_;
  /// Of the code being written: its rules' group is known to apply; no rule is tried after it.
  bool selected_ = false, isLast_ = true;
};

/// What stands around a function's cases: its cache, its hoisting, and the bound on recursion.
std::string wrapper(const Function &function, const std::string &cases) {
  std::string call = cases + cpp::arguments(function), before, after;
  if (function.cached) {
    before = "  if (const Word *held = " + cpp::memoOf(function) + ".recall(" +
             cpp::memoKey(function) + ")) {\n    result = " + cpp::heldResult(function) +
             ";\n    return true;\n  }\n";
    after = "  if (found && !rw.tracing()) " + cpp::memoOf(function) + ".fill(toWord(" +
            (function.result->element ? "rw.terms.list(result.words())" : "result") + "), " +
            cpp::memoKey(function) + ");\n";
  }
  if (function.hoisted) {
    before = "  const bool hoists = rw.hoisting();\n  const HoistedValues::Call call{" +
             cpp::memoKey(function) +
             "};\n  if (hoists && (result = rw.hoisted.find(call)))\n    return true;\n"
             "  const Rewriter::Mark mark = rw.mark();\n";
    after = "  if (hoists) rw.leavePrologue(mark, call, found ? result : Value{});\n";
  }
  if (function.recursive) {
    before += "  if (!rw.enterCall(" + cpp::quoted(function.name) + ")) return false;\n";
    after += "  rw.leaveCall();\n";
  }
  if (function.hoisted)
    before += "  if (hoists) rw.enterPrologue();\n";
  return before + "  const bool found = " + call + ";\n" + after + "  return found;\n";
}

std::string helper(SourceText &source, const std::string &head, const std::string &name,
                   const std::string &params, const std::string &code) {
  auto [entry, isNew] = source.helpers.emplace(code, name);
  if (isNew)
    source.code += head + name + params + " {\n" + code + "}\n\n";
  return entry->second;
}

/// The body of a function that is false where any of its expressions fails.
template <class Body> std::string partial(SourceText &source, Body body) {
  CodeWriter out(source.preamble);
  std::string label = out.guarded([&] {
    out.open("");
    body(out);
    out.line("return true;");
    out.close();
  });
  if (!label.empty())
    out.line(label + ": return false;");
  return out.take();
}

} // namespace

void emitMatcher(const Model &model, const Decl &head, SourceText &source) {
  const auto *function = head.as<Function>();
  std::string tree = TreeWriter(source, function, model.trusted).write(model.rules(&head));
  std::string name = cpp::functionName(head);
  if (!function) {
    source.code += "bool " + name + "(Rewriter &rw, Op p0) {\n" + tree + "  return false;\n}\n\n";
    return;
  }
  tree += "  rw.miss(nullptr, " + cpp::quoted(head.name) + ");\n  return false;\n";
  if (function->cached || function->hoisted || function->recursive) {
    source.code += std::string(function->cached || function->hoisted ? "[[gnu::noinline]] " : "") +
                   "static " + cpp::signature(*function, name + "_cases") + " {\n" + tree + "}\n\n";
    tree = wrapper(*function, name + "_cases");
  }
  source.code += cpp::signature(*function, name) + " {\n" + tree + "}\n\n";
}

OpFunctions emitOpFunctions(const Op &op, SourceText &source) {
  OpFunctions names;
  std::string stem = cpp::identifier(op.name);
  if (!op.constraints.empty()) {
    CodeWriter out(source.preamble);
    out.line("const char *constraint = nullptr;");
    std::string label = out.guarded([&] {
      out.open("");
      for (const Test &test : op.constraints) {
        out.line("constraint = " + cpp::quoted(test.text) + ";");
        out.failUnless("(" + out.holds(test) + ")");
      }
      out.line("return nullptr;");
      out.close();
    });
    out.line(label + ": return constraint;");
    names.verify =
        helper(source, "const char *", "verify_" + stem, "(Rewriter &rw, Op p0)", out.take());
  }
  if (op.resultType)
    names.infer = helper(source, "bool ", "infer_" + stem, "(Rewriter &rw, Op p0, Type &result)",
                         partial(source, [&](CodeWriter &out) {
                           for (const Test &test : op.shapeTests)
                             out.failUnless("(" + out.holds(test) + ")");
                           out.line("result = " + out.value(op.resultType) + ";");
                         }));
  if (op.means && !op.means->sort->element)
    names.evaluate =
        helper(source, "bool ", "evaluate_" + stem,
               "(Rewriter &rw, Op p0, const Int *lanes, Int width, Int resultWidth, Int &result)",
               partial(source, [&](CodeWriter &out) {
                 for (const Expr *excluded : {op.undefined, op.poison})
                   if (excluded)
                     out.failUnless("(!" + out.value(excluded) + ")");
                 out.line("result = " + out.value(op.means) + ";");
               }));
  return names;
}

} // namespace spirule::gen
