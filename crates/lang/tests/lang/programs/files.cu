#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

void with_stdio() {
    FILE* file = fopen("table.txt", "w");
    fprintf(file, "3 0x1f -2.5e1,word\r\nsecond line\n");
    fclose(file);
    file = fopen("./table.txt", "a");
    fputs("last", file);
    fclose(file);

    file = fopen("table.txt", "r");
    int count, hex;
    float real;
    char text[8], *line = nullptr;
    size_t capacity = 0;
    int read = fscanf(file, "%d %i %f,%[a-z] ", &count, &hex, &real, text);
    printf("%d: %d %d %g %s at %ld\n", read, count, hex, real, text, ftell(file));
    printf("%d ", fscanf(file, "%d", &count));
    ungetc(fgetc(file), file);
    printf("[%s] ", fgets(text, sizeof text, file));
    for (long length; (length = getline(&line, &capacity, file)) > 0;) printf("%ld %d ", length, feof(file) != 0);
    printf("%d %d\n", fscanf(file, "%d", &count), fputc('x', file));
    fclose(file);
    free(line);

    float values[] = {1, 2, 3, 4}, back[4] = {};
    file = fopen("values.bin", "w+b");
    fwrite(values, sizeof(float), 4, file);
    fseek(file, 4, SEEK_SET);
    fwrite(&real, sizeof real, 1, file);
    fseek(file, 0, SEEK_END);
    long size = ftell(file);
    rewind(file);
    size_t items = fread(back, 3 * sizeof(float), 1, file);
    printf("%ld %zu %g %zu\n", size, items, back[1], fread(back, 8, 1, file));
    fclose(file);
    printf("%d\n", fopen("absent.txt", "r") == NULL);
}

std::istream& operator>>(std::istream& in, std::pair<int, double>& item) { return in >> item.first >> item.second; }

void with_streams() {
    {
        std::ofstream out("rows.txt");
        out << std::fixed << std::setprecision(2) << 1 << ' ' << 0.5 << "\n2 1e3\nname,of it\n" << 70000 << std::endl;
    }
    std::ifstream in(std::string("rows.txt"));
    for (std::pair<int, double> item; in >> item;) std::cout << item.first << '=' << item.second << ' ';
    std::cout << in.fail() << in.eof() << '\n';
    in.clear();
    std::string word;
    char rest[16];
    short small;
    std::getline(in, word, ',');
    in.getline(rest, sizeof rest);
    in >> small;
    std::cout << word << '|' << rest << '|' << small << ' ' << !in << '\n';
    in.close();

    std::ifstream binary("values.bin", std::ios::binary | std::ios::ate), absent("absent.txt");
    std::streamsize size = binary.tellg();
    float values[8];
    binary.seekg(8, std::ios::beg).read((char*)values, sizeof values);
    std::cout << size << ' ' << values[0] << ' ' << binary.gcount() << ' ' << binary.eof() << absent.is_open() << !absent << '\n';

    std::fstream both("rows.txt", std::ios::in | std::ios::out);
    both << 'X';
    both.seekg(0);
    std::stringstream whole;
    whole << both.rdbuf();
    whole.ignore(100, '\n');
    whole >> std::ws;
    std::cout << whole.str().substr(0, 3) << ' ' << (char)whole.peek() << ' ';
    std::stringstream over("abc");
    over << 'x';
    over >> word;
    std::cout << word << over.eof() << '\n';
}

int main() {
    with_stdio();
    with_streams();
}
