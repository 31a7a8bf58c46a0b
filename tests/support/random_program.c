#include "support/random_program.h"

#include "support/grammar.h"

enum { DEPTH = 10 };

/* The forms mark their gaps, for the layout to fill:
 *
 *     space  any white space or comments     ~   spaces, but no line's end     \n  between statements
 *     ^      the same, or nothing            \v  a line's end                  @ ... &  left as it is
 *
 * Every body starts with the locals of rule Z. A small letter is a rule whose forms bind tightly. */
#define FORMS(...) \
    (const char *const[]) \
    { \
        __VA_ARGS__, NULL \
    }

// clang-format off
static const grammar_rule rules[] = {
    /* Numbers */
    {'k', 12, FORMS("0", "1", "2", "3", "0.5", ".25", "7.", "1e3", "2.5E-2", "0.1234567890123456789", "LIMIT", "pi")},
    {'n', 9, FORMS("$k", "$k", "n", "n", "score", "speed", "frame", "time", "state_time", "dt", "(^$N^)", "((^$N^))",
        "$l^.length", "$v^.$c", "$s.length", "$f(^$N^)", "min(^$N^,^$N^)", "clamp(^$N^,^-9^,^99^)", "random(^)",
        "random_int(^0^,^$k^)", "dot(^$V^,^$V^)", "distance(^self^,^$V^)", "fib(^3^)", "count(^'spawned'^)",
        "$s^.index_of(^$S^)", "self.score", "me^.position.y", "noise(^$N^)", "mix(^$N^,^$A^)", "TABLE[^1^]", "$o.g")},
    {'c', 3, FORMS("x", "y", "z")},
    {'f', 8, FORMS("sin", "cos", "abs", "floor", "round", "sqrt", "sign", "atan")},
    {'T', 1, FORMS("$n", "$n", "$T^*^$n", "$T / $d", "$T^%^$d", "-^$n", "- -$n")},
    {'d', 3, FORMS("3", "0.7", "LIMIT", "(^abs($N) + 1^)")},
    {'N', 1, FORMS("$T", "$T", "$N^+^$T", "$N - $T")},
    /* Strings */
    {'q', 9, FORMS("'a'", "@\"é, b\"&", "'{raw}'", "@\"it's \\\"so\\\"\"&", "'tab\\there\\n'", "\"\\{x}\\\\\"", "''",
        "@'-- no # comment //'&", "\"\\q'\"")},
    {'s', 3, FORMS("$q", "t", "title", "@\"{$N}\"&", "@\"a {$A} \\{ {$s}}\"&^.slice(0, 40)", "str(^$A^)^.slice(^-12^)",
        "type_of(^$A^)", "$s^.upper(^)", "$s^.replace(^'a'^,^\"bb\"^)^.slice(0, 30)", "(^$S^)", "self.name",
        "$l^.join(^','^)^.slice(^0^,^20^)", "(^'xyz'^+^t^)[^-1^]", "@\"{'in'}{\"{n}\"}\"&")},
    {'S', 1, FORMS("$s", "$s", "$S^+^$s", "$s^+^$n")},
    /* Vectors and colors */
    {'v', 5, FORMS("v", "home", "(^1^,^-2^,^0.5^)", "self.position", "UP", "(^$N^,^$N^)", "(^$N^,^$N^,^$N^)", "(^$V^)",
        "normalize(^$V^)", "cross(^$V^,^$V^)", "forward(^self^)", "lerp(^$V^,^$V^,^0.25^)")},
    {'V', 1, FORMS("$v", "$v", "$V^+^$v", "$V - $v", "$v^*^$n", "-$v", "$v / 4", "$v^*^$v")},
    {'o', 3, FORMS("(#F80)", "(#10203040)", "tint", "(^$N^,^0^,^1^,^1^)", "(^#abcdef * $n^)", "hsv(^$N^,^1^,^1^)")},
    /* Lists and maps: places, and then values */
    {'p', 4, FORMS("l", "bag", "self.bag", "m^.rows")},
    {'l', 3, FORMS("l", "bag", "[^1^,^'c'^]", "[^]", "[^$A^,^$A^,^]", "[^$N^,^$N^,^$N^,^$N^,^$N^]", "TABLE",
        "(^$l^+^$l^)^.slice(^-4^)", "$m^.keys(^)", "$s^.split(^','^)", "shuffle(^$l^)", "grown(^$l^,^$A^)",
        "find_all(^'spawned'^)", "[^3^,^1^,^$k^]^.sorted()")},
    {'m', 2, FORMS("m", "stats", "{^}", "{^rows^:^$l^,^@\"max hp\"&^:^$A^,^}", "{^at^:^$V^,^'end':^$S^}")},
    /* Conditions */
    {'b', 3, FORMS("true", "chance(^0.5^)", "frame^%^3 == 0", "false", "$N $< $N", "$N $< $N", "$a $= $a", "$a in $l",
        "$S not in $m", "$S < $S", "(^$B^)", "exists(^x^)", "state $= 'Busy'", "$l^.contains(^$A^)", "other $= none")},
    {'<', 4, FORMS("<", "<=", ">", ">=")},
    {'=', 4, FORMS("==", "!=", "is", "is not")},
    {'B', 1, FORMS("$b", "$b", "not $b", "!^$a", "$B and $B", "$B or $B")},
    /* Any value */
    {'a', 6, FORMS("x", "thing", "self", "none", "nothing", "$k", "$n", "$s", "$v", "$o", "$l", "$m", "(^$B^)",
        "$l^.last(^)", "$m^.get(^$S^,^$A^)", "$m[^$S^]", "same(^$A^)", "pick(^$l^)", "nearest(^'spawned'^)")},
    {'A', 1, FORMS("$a", "$a", "$N", "$S", "$V", "$B")},

    /* Statements that any body may hold */
    {'P', 24, FORMS("n^=^$N", "n $+^$N", "score^=^($N) % 100", "set score to $N", "t = ($S).slice(-20)",
        "title = $s.slice(0, 9)", "x^=^$A", "thing = small($A)", "v^=^$V", "v^.$c $+ $N", "self.position.$c = $N",
        "tint = $o", "self.color = $o", "$p^=^small_list(^$l^)", "$p^.push(^small($A)^)\n$p = $p.slice(-5)",
        "m[^'k'^+^$s.slice(0, 1)^] = $A", "stats^.set(^'best'^,^$N^)", "log $A", "print $S", "move self by $V",
        "move self $t $V at $N", "rotate self by $V", "look me at $V", "$e",
        "self.light.range = $N", "$p.reverse(^)", "mix(^$N^,^$A^)", "if l then l[^-1^] = $A end", "$Y", "$Y",
        "if $B$h\n$Q\nend", "if $B$h\n$Q\nelse\v$Q\nend", "if $B$h\n$Q\n$F $B$h\n$Q\n$F $B$h\nelse\v$Q\nend",
        "if $B then\nlet y^:^number^|^string^? = $N\nconst z = $A\nlog [y, z]\nend",
        "repeat $r times\n$R\nend", "for i in 0^..^$r$D\nn += i\n$R\nend", "for i in $r^..=^0 step -1$D\n$R\nend",
        "for x in $l^.slice(0, 3)$D\n$R\nend", "for key^,^x in $m$D\nlog key\n$R\nend", "for c in 'aé'$D\nt = c\n$R\nend",
        "if true then\nlet fuel = 3\nwhile fuel > 0 and ($B)$D\nfuel -= 1\n$R\nend\nend")},
    {'Q', 1, FORMS("$P", "$P", "$P\n$P")},
    {'R', 1, FORMS("$P", "$P\nif $B$h break end", "if $B$h continue end\n$P")},
    {'+', 3, FORMS("+=", "-=", "*=", "/= 1 + 3 * 0.5 + 0 *")},
    {'t', 3, FORMS("toward", "towards", "to")},
    {'h', 3, FORMS(" then", " then", "")},
    {'D', 2, FORMS(" do", "")},
    {'F', 2, FORMS("elif", "else~if")},
    {'r', 3, FORMS("2", "(2.5)", "(frame % 3)")},
    {'e', 4, FORMS("if chance(0.2) emit 'ping' end", "if chance(0.2) emit \"ping\" with small($A) to self end",
        "emit 'note' to me with small($A)", "emit 'note' with none")},
    {'Y', 2, FORMS("if count('spawned') < 4 then\nlet e = spawn(^'cube'^,^$V^)\nadd_tag(e, 'spawned')\ne.worth = $N\nend",
        "destroy nearest('spawned')")},

    /* Statements for handlers, and those that end a run */
    {'W', 6, FORMS("$P", "wait $w$u", "wait frames~$r", "wait $r~frames", "wait until frame % 4 == 0 or $B", "$P",
        "every $w$u\n$Q\nend", "after $w$u\n$Q\n$W\nend", "repeat 2 times\nlet held = $A\n$W\nlog held\nend",
        "if $B then\n$W\nend", "if chance(0.3) then $X end")},
    {'w', 4, FORMS("0.05", "0.1", "dt * 2", "(1 / 30)")},
    {'u', 4, FORMS("", "", "~seconds", "~s")},
    {'X', 5, FORMS("return", "stop", "go to Busy", "goto Idle", "x = quit($A)")},
    {'E', 8, FORMS("log 1 / (n - n)", "l[99] = $A", "m.absent.k = $A", "log same(self) - 1", "n = fib(same('x'))",
        "x = deep(0)", "same(n).push($A)", "emit 'note' to same(none)")},
    {'Z', 1, FORMS("let n = $k\nlet t = title\nlet v^:^vec = home\nlet l = bag\nlet m = {rows: [1]}\nlet me = self\n"
        "let x = thing")},
    {'H', 2, FORMS("$Z\n$P\n$W\n$P", "$Z\n$W\n$P\nif chance(0.04) then $E end")},

    /* Declarations */
    {'K', 1, FORMS("const LIMIT^:^number = 2^*^3 + 1\nconst UP = (0, 1, 0)\nconst TABLE = [^4^,^5^,^6^,^]")},
    {'U', 1, FORMS("fn same(^value^)\nreturn~value\nend\n"
        "fn small(value)\nif str(value).length > 200 then return~0 end\nreturn~value\nend\n"
        "fn small_list(items^:^list)^:^list\nif small(items) then return~items end\nreturn~[]\nend\n"
        "fn grown(items^,^item) -> list\nitems.push(item)\nreturn~items\nend\n"
        "fn fib(i: number)^->^number\nif i < 2 then return~i end\nreturn~fib(i - 1) + fib(i - 2)\nend\n"
        "fn deep(i)\nreturn~deep(i + 1)\nend\nfn quit(value)\nstop\nend")},
    {'G', 1, FORMS("intent $q\nparam speed = 2$g\nvar score^=^$k\nvar title = $q\nvar home^:^vec = (0, 1, 2)\n"
        "var tint = #336699\nvar bag^:^list = [0]\nvar stats = {best: 0}\nvar thing = none\nvar mixing = false")},
    {'g', 3, FORMS("", " in 0^..^10", " in -1 ..= LIMIT $q")},
    {'I', 1, FORMS("fn mix(^amount^,^extra^) -> number\nif mixing then return~amount end\nmixing = true\n$Z\n$P\n"
        "mixing = false\nreturn~amount + $T\nend")},
    {'O', 6, FORMS("on tick\n$H\nend", "on update\n$H\nend", "on event 'ping' with what\n$H\nthing = what\nend",
        "on event \"note\"\nthing = data\nend", "on key 'k'\nend\non collide 'wall'\nend\non pause\nend",
        "on frame\nself.scale = (1, 1 + sin(time), 1)\nend")},
    {'M', 1, FORMS("state Idle\non tick\n$H\nif state_time > 0.1 then go to Busy end\nend\n$O\nend\n"
        "state Busy\non enter\n$Z\n$P\nwait 0.1\ngo to Idle\nend\non exit\n$Z\n$P\nend\nend")},
    {'C', 2, FORMS("test $q\nend", "test @'it runs'&\n$Z\npress 'k'\nhold \"w\"\nwait 0.1\nrelease 'w'\nclick self\n"
        "expect $B\nexpect $B^,^$q\n@expect n == n \"the same\"&\nend")},
    {'L', 2, FORMS("$G\n$I\non start\n$H\nend\n$O\n$M\n$O\n$C", "$C\n$O\n$G\n$M\non start\n$H\nend\n$I")},
    {'!', 4, FORMS("$K\n$U\n$L", "$K\nbehavior Actor\n$L\nend\n$U", "behavior @\"Two words\"&\n$K\n$U\n$L\nend",
        "$K\nvar ticks = 0\n$U\nbehavior Actor\n$L\nend\non tick\nticks += 1\nend\ntest 'loose'\nend")},
};
// clang-format on

typedef struct layout {
    sky_buf *out;
    sky_random random;
    uint32_t breaks; /* how many gaps of a hundred, inside a statement, end their line */
    size_t notes;
} layout;

static bool chance(layout *l, uint32_t percent)
{
    return sky_random_next(&l->random) % 100 < percent;
}

static void put_one_of(layout *l, const char *const *texts, size_t count)
{
    sky_buf_puts(l->out, texts[sky_random_next(&l->random) % count]);
}

static void put_spaces(layout *l)
{
    static const char *const spaces[] = {" ", " ", " ", " ", "  ", "\t", "     ", " ; "};
    put_one_of(l, spaces, SKY_COUNT(spaces));
}

static void put_line_ends(layout *l)
{
    static const char *const marks[] = {" -- ",  " -- ",   " --",     " // ",  " # ",
                                        " --- ", " --   ", " -- -- ", " -- # "};
    static const char *const tails[] = {"", "", "  ", " \"open {", " end", " é"};
    static const char *const ends[] = {"\n", "\n", "\n  ", "\r\n", "\n\t"};
    do {
        if (chance(l, 30)) {
            put_one_of(l, marks, SKY_COUNT(marks));
            sky_buf_printf(l->out, "note%zu", ++l->notes);
            put_one_of(l, tails, SKY_COUNT(tails));
        }
        put_one_of(l, ends, SKY_COUNT(ends));
    } while (chance(l, 25));
}

static void put_messy_gap(layout *l, char gap)
{
    if (chance(l, gap == '\v' ? 100 : gap == '\n' ? 80 : gap == '~' ? 0 : l->breaks))
        put_line_ends(l);
    else if (gap != '^' || chance(l, 30))
        put_spaces(l);
}

static void put_plain_gap(layout *l, char gap)
{
    sky_buf_puts(l->out, gap == '^' ? "" : gap == ' ' || gap == '~' ? " " : "\n");
}

size_t random_program(sky_buf *out, uint64_t seed, uint64_t layout_seed)
{
    sky_buf marked = {0};
    sky_random random = sky_random_seeded(seed);
    grammar_grow(&marked, &random, rules, "\n$!\n", DEPTH);

    layout l = {out, sky_random_seeded(seed ^ layout_seed << 32)};
    l.breaks = chance(&l, 50) ? 1 : 12;
    int fixed = 0;
    for (const char *c = sky_buf_str(&marked).data; *c; c++) {
        if (*c == '@' || *c == '&')
            fixed += *c == '@' ? 1 : -1;
        else if (!strchr(" ^~\n\v", *c))
            sky_buf_put(out, *c);
        else if (fixed > 0 || layout_seed == 0)
            put_plain_gap(&l, *c);
        else
            put_messy_gap(&l, *c);
    }
    out->failed |= marked.failed;
    sky_buf_free(&marked);
    return l.notes;
}
