#include "core/recipe/project_file.h"

#include <QTemporaryDir>

#include "core/base/text.h"
#include "core/metric/metric.h"
#include "tests/support/cubes.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class ProjectFileTest : public QObject {
    Q_OBJECT

    /// Moves a setting off its default, to a value that is still allowed.
    static void disturb(const Field& field) {
        std::visit(
            Overloaded{[](const slot::Flag& s) { *s.value = !*s.value; },
                       [](const slot::Integer& s) { *s.value = *s.value == s.most ? s.least : s.most; },
                       [](const slot::Number& s) { *s.value = std::clamp(*s.value + (1.0 / 3), s.least, s.most); },
                       [](const slot::OptionalNumber& s) { *s.value = std::clamp(0.1, s.least, s.most); },
                       [](const slot::Choice& s) { s.set(static_cast<int>(s.options.size()) - 1); },
                       [](const slot::Colour& s) { *s.value = {.red = 1, .green = 171, .blue = 255}; },
                       [](const slot::Window& s) { *s.value = {0.1, 1e300}; },
                       [](const slot::Windows& s) { *s.values = {{1, 2}, {3, 4}}; },
                       [](const slot::Range& s) { *s.value = {.high = 2.5}; },
                       [](const slot::Numbers& s) { *s.values = {1, 2.5}; },
                       [](const slot::Points& s) { *s.values = {{1, 2}, {3, 4}}; },
                       [](const slot::Baseline& s) { *s.points = {7, 3}; }, [](const auto&) {}},
            field.slot);
    }

    static void fillLists(const Fields& fields) {
        for (const Field& field : fields) {
            if (const auto* list = std::get_if<slot::List>(&field.slot)) {
                for (int kind = 0; kind < (list->kindKey.empty() ? 1 : std::ssize(list->kinds)); ++kind) {
                    list->append(kind);
                }
            }
        }
    }

private slots:
    void readsAProjectWrittenByHand() {
        const Recipe recipe = parseProject(
            R"({"bandscope": 1, "cube": "../data/section.hdr", "corrections": [], "layers": [)"
            R"({"name": "amide1", "type": "metric", "measure": "area", "window": [1600, 1700], "baseline": [1480, 1780]},)"
            R"({"name": "phosphate", "type": "metric", "window": [1200, 1280], "reference": "amide1", "epsilon": 0.001}]})",
            "/lab/projects");
        QCOMPARE(toPath(recipe.cube), "/lab/data/section.hdr");
        QVERIFY(*recipe.layers[0].operation.as<Metric>() ==
                (Metric{.measure = Measure::Area, .window = {1600, 1700}, .baseline = {1480, 1780}}));
        QVERIFY(*recipe.layers[1].operation.as<Metric>() ==
                (Metric{.window = {1200, 1280}, .reference = "amide1", .epsilon = 0.001}));
    }

    void writesOnlyWhatDiffersFromTheDefaults() {
        const Recipe recipe{.cube = "/lab/data/a.hdr",
                            .layers = {{"µ \"1\"", Metric{.window = {0, 0}}, {.limits = {.low = 2}}}}};
        QCOMPARE(
            formatProject(recipe, "/lab"),
            "{\n"
            "  \"bandscope\": 1,\n"
            "  \"cube\": \"data/a.hdr\",\n"
            "  \"layers\": [\n"
            "    {\"name\": \"µ \\\"1\\\"\", \"type\": \"metric\", \"window\": [0.0, 0.0], \"limits\": [2.0, null]}\n"
            "  ]\n"
            "}\n");
    }

    void everySettingOfEveryKindComesBack() {
        for (const bool disturbed : {false, true}) {
            Recipe recipe;
            for (const Operation& kind : layerKinds()) {
                recipe.layers.push_back({.name = std::string{kind.type().key}, .operation = kind});
            }
            fillLists(recipe.fields());
            if (disturbed) {
                forEachLeaf(recipe.fields(), disturb);
                for (Layer& layer : recipe.layers) {
                    fillLists(layer.operation.fields());
                    forEachLeaf(layer.operation.fields(), disturb);
                    forEachLeaf(layer.appearance.fields(layer.content()), disturb);
                }
            }
            const std::string text = formatProject(recipe, "/lab");
            QVERIFY2(parseProject(text, "/lab") == recipe, text.c_str());
        }
    }

    void noKindRepeatsAKey() {
        for (Operation kind : layerKinds()) {
            Appearance appearance;
            std::vector<std::string_view> keys{"name", "type"};
            std::ranges::transform(kind.fields(), std::back_inserter(keys), &Field::key);
            std::ranges::transform(appearance.fields(kind->content()), std::back_inserter(keys), &Field::key);
            std::ranges::sort(keys);
            QVERIFY2(std::ranges::adjacent_find(keys) == keys.end(), std::string{kind.type().key}.c_str());
        }
    }

    void aMovedFolderStillOpens() {
        const QTemporaryDir temporary;
        const std::filesystem::path root = toPath(temporary.path().toStdString());
        std::filesystem::create_directory(root / "before");
        saveProject({.cube = toText(root / "before" / "cube.hdr")}, root / "before" / "p.bandscope");
        std::filesystem::rename(root / "before", root / "after");
        QCOMPARE(toPath(loadProject(root / "after" / "p.bandscope").cube), root / "after" / "cube.hdr");
        VERIFY_ERROR(std::ignore = loadProject(root / "gone.bandscope"), "gone.bandscope: No such file");
        VERIFY_ERROR(saveProject({}, root / "before" / "p.bandscope"), "p.bandscope cannot be written");
    }

    void aFileThatSharesNoFolderWithTheProjectStaysWhereItIs() {
        const auto cubeAfterMove = [](const std::string& cube) {
            return parseProject(formatProject({.cube = cube}, "/home/a/lab"), "/home/a/old/2024/lab").cube;
        };
        QCOMPARE(cubeAfterMove("/data/cube.hdr"), "/data/cube.hdr");
        QCOMPARE(cubeAfterMove("/home/a/cubes/cube.hdr"), "/home/a/old/2024/cubes/cube.hdr");
    }

    void badLayersAreNamed_data() {
        QTest::addColumn<QString>("layers");
        QTest::addColumn<QString>("cause");
        const QString metric = R"({"name": "%1", "type": "metric", "window": [1, 2]%2})";
        const auto one = [&](const char* keys) { return metric.arg("a", keys); };
        QTest::newRow("key") << one(R"(, "widow": 1)") << R"(Layer "a" has the unknown key "widow")";
        QTest::newRow("type") << R"({"name": "a", "type": "metrik"})" << R"(not "metrik")";
        QTest::newRow("no window") << R"({"name": "a", "type": "metric"})" << R"(lacks the key "window")";
        QTest::newRow("no name") << R"({"type": "metric"})" << "Layer 1 needs";
        QTest::newRow("choice") << one(R"(, "measure": "Mean")") << "one of mean, area";
        QTest::newRow("fraction") << one(R"(, "radius": 1.5)") << "a whole number from 0 to 1000";
        QTest::newRow("negative") << one(R"(, "epsilon": -1)") << "at least 0";
        QTest::newRow("nested") << one(R"(, "density": {"kernel": 3})") << R"("density": "kernel" must be one of)";
        QTest::newRow("missing") << one(R"(, "reference": "b")") << R"(refers to "b", but there is no such layer)";
        QTest::newRow("content") << one(R"(, "within": "a")") << R"(needs a mask, but "a" is a map)";
        QTest::newRow("twice") << one("") + "," + one("") << R"(Two layers are called "a")";
        QTest::newRow("cycle") << one(R"(, "reference": "b")") + "," + metric.arg("b", R"(, "reference": "a")")
                               << R"(cycle: "a" needs "b" needs "a")";
        QTest::newRow("cut short") << "{\"name\": \"a" << "damaged";
        QTest::newRow("deep") << QString(100000, '[') << "nested";
    }

    void badLayersAreNamed() {
        QFETCH(QString, layers);
        QFETCH(QString, cause);
        VERIFY_ERROR(std::ignore = recipeOf(layers.toStdString()), cause);
    }

    void otherFilesAndVersionsAreRefused() {
        VERIFY_ERROR(std::ignore = parseProject("[1]", "/"), "not a project file");
        VERIFY_ERROR(std::ignore = parseProject(R"({"bandscope": 2})", "/"), "format version 2");
        VERIFY_ERROR(std::ignore = parseProject(R"({"bandscope": "1"})", "/"), "a plain number");
        QVERIFY(parseProject("\xEF\xBB\xBF{\"bandscope\": 1}\r\n", "/") == Recipe{});
    }

    void renamingAndRemovingFollowReferences() {
        Recipe recipe{.layers = {{"a", Metric{}},
                                 {"b", Metric{.reference = "a[1]"}},
                                 {"c", Metric{.reference = "b"}},
                                 {"d", Metric{}}},
                      .view = {.beside = {"a", "d"}}};
        renameLayer(recipe, recipe.layers[0].name, "amide");
        QCOMPARE(recipe.layers[1].operation.as<Metric>()->reference, "amide[1]");
        QCOMPARE(recipe.view.beside.front(), "amide");
        VERIFY_ERROR(renameLayer(recipe, "b", "d"), "already");
        VERIFY_ERROR(renameLayer(recipe, "b", "b[2]"), "brackets");
        QCOMPARE(unusedName(recipe, "d"), "d 2");

        QCOMPARE(dependantsOf(recipe, "amide"), (std::vector<std::string>{"b", "c"}));
        removeLayer(recipe, "amide");
        QVERIFY(recipe == (Recipe{.layers = {{"d", Metric{}}}, .view = {.beside = {"d"}}}));
    }
};

BANDSCOPE_SUITE(ProjectFileTest)

}  // namespace bandscope::test

#include "project_file_test.moc"
