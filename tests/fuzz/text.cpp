// Text maps, spectra and axis files.

#include <array>

#include "core/io/axis_file.h"
#include "core/io/spectra_file.h"
#include "tests/fuzz/input_files.h"
#include "tests/fuzz/target.h"
#include "tests/support/cubes.h"

namespace bandscope::fuzz {
namespace {

enum TextUse { AsMap, AsSpectra, AsAxis, TextUses };

void runText(std::string_view input) {
    const std::filesystem::path file = writeFiles(input, std::array<std::string_view, 1>{"table.txt"});
    if (const int use = useOf(input, TextUses); use == AsMap) {
        readCube(file);
    } else if (use == AsSpectra) {
        std::ignore = readSpectra(file);
    } else {
        CubeInfo info = test::infoOf({1, 1}, test::bandNumbers(3));
        io::applyAxisFile(info, file);
    }
}

std::vector<std::string> textSeeds() {
    std::string wide = "\xFF\xFE";
    for (const char letter : std::string_view{"nm\ta\n1\t2\n3\t4\n"}) {
        wide += {letter, '\0'};
    }
    return {inputOf(AsMap, {"Map\n\"Y (µm)\",X (µm),500.5 nm,X600\r\n10,0,5,\r\n0,10.1,3,NA\r\n0,0,1.5,2\r\n,,,\r\n"}),
            inputOf(AsMap, {"  500 600\n 0  0 1 2\n10  0 3 4\n30 10 5 nan\n# end"}),
            inputOf(AsMap, {"name;x;y;500,5;600;note\ra;0;0;1,5;2;\rb;1.000,0;0;\u22123;4;odd\rEnd\r"}),
            inputOf(AsMap, {"X-Axis\ta(0/0)\ta(1/0)\ta(0/1)\nrel. 1/cm\tcts\tcts\tcts\n500\t1\t3\t5\n600\t2\t4\t6\n"}),
            inputOf(AsMap, {"x (mm)|0|10|0\ny|0|0|10\n500|1|3|5\n600|2|4|\n"}),
            inputOf(AsMap, {"#X\t\t#Y\t\t#Wave\t\t#Intensity\n0\t0\t5\t1\n1\t0\t5\t3\n0\t0\t6\t2\n1\t0\t6\t4\n"}),
            inputOf(AsSpectra, {",Wavelength,a,position,b\n0,400,1,9,2\n1,500,-1.23e34,8,3\n2,600,2,,\n"}),
            inputOf(AsSpectra, {wide}),
            inputOf(AsAxis, {"400 500 600\n"}),
            inputOf(AsAxis, {"band,centre (um)\n1,0.4\n2,0.5\n3,0.6\n"})};
}

}  // namespace

Target textTarget() {
    return {"text", textSeeds, runText};
}

}  // namespace bandscope::fuzz
