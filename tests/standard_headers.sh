#!/usr/bin/env bash
# Names each file that uses a part of the standard library whose header neither it nor our own headers include.
# GCC's headers include each other freely, so such a file builds here and then fails with MSVC.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -A names_in=(
    [algorithm]='clamp|copy_n|equal|max|min|ranges::(all_of|any_of|none_of|copy|count|equal|find|for_each|generate|max|min|move|partition|replace|reverse|sort|stable_sort|transform)[a-z_]*'
    [array]=array [atomic]=atomic [bit]='bit_[a-z]+|countr_zero|has_single_bit|popcount|rotl' [bitset]=bitset
    [charconv]='(from|to)_chars' [chrono]=chrono [clocale]=setlocale [condition_variable]=condition_variable
    [cmath]='ceil|exp2?|floor|ldexp|lerp|l*round|log(10|1p)?|pow|sqrt' [csignal]='raise|signal'
    [cstdio]='fflush|fgets|fprintf|fwrite|puts|setvbuf|snprintf' [cstring]='memcpy|strlen|strstr' [deque]=deque
    [cstdlib]='abort|atexit|atol*|atoi|div|exit|_Exit|getenv|strtou?ll' [filesystem]=filesystem [fstream]='[io]fstream'
    [exception]='(current_|rethrow_)?exception(_ptr)?'
    [functional]='bind_front|function|greater|identity|invoke|mem_fn|plus' [future]='async|future|packaged_task|promise'
    [iostream]='cerr|cout' [iterator]='(back_)?inserter|distance|prev' [limits]=numeric_limits [list]=list
    [map]='(multi)?map' [memory]='make_(shared|unique)|(shared|unique)_ptr' [mutex]='lock_guard|mutex|unique_lock'
    [numeric]='accumulate|inner_product|reduce' [optional]='optional|nullopt' [regex]='regex[a-z_]*|smatch'
    [random]='minstd_rand|mt19937(_64)?|random_device|uniform_[a-z_]+' [set]='(multi)?set' [span]=span
    [sstream]='[io]stringstream' [stdexcept]='invalid_argument|out_of_range|runtime_error' [string]='string|to_string'
    [stop_token]='stop_(source|token)' [system_error]='error_code|(generic|system)_category' [thread]='j?thread|this_thread'
    [tuple]='apply|tie|tuple' [utility]='as_const|exchange' [variant]='get_if|holds_alternative|variant|visit' [vector]=vector)

mapfile -t files < <(find cli docs engine gui tests -name '*.cpp' -o -name '*.h' -o -name '*.hpp')
declare -A included
for file in "${files[@]}"; do
    # With no system folders to search, the compiler lists our headers and just names the others.
    included[$file]=" $(g++ -x c++ -M -MG -nostdinc -w -I. -Iengine -Igui -Itests/{support,drawn} -Iengine/library/include "$file" | tr '\n' ' ') "
done

missing=0
for header in "${!names_in[@]}"; do
    while read -r file; do
        [[ ${included[$file]} == *" $header "* ]] || { echo "$file needs #include <$header>" && missing=1; }
    done < <(grep -lE "std::(${names_in[$header]})\b" "${files[@]}")
done
exit $missing
